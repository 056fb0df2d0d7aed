"""Tractor beams in the Savage Worlds setting Future Perfect."""
