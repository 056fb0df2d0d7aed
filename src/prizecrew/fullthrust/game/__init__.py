"""People as captains: a battle that waits for answers, can be undone, and is kept as plain facts."""
