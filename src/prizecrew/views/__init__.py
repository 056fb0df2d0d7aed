"""Narration, sheets, maps and charts."""
