"""Exact odds, read from the engine's own tables and weapons. Nothing here changes a battle or rolls a die."""
