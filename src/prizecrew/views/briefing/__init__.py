"""A scenario's briefing: its words, its map, and both on paper."""
