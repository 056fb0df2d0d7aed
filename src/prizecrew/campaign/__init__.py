"""Rosters, and what happens between battles. No book gives an economy, so all that has no rule id is ours (CAMP-10)."""

# Raise it when the same orders would play differently.
RULES_VERSION = 1
