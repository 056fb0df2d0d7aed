"""Moved to `decisions`."""
