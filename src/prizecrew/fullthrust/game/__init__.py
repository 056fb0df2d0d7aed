"""People as captains: a battle that waits for answers, can be undone, and is kept as plain facts."""

# Raise it when the same answers and dice would play differently, in a battle or in the companion.
RULES_VERSION = 3
