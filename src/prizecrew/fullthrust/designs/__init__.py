"""Ships on paper: kinds of system, designs, what they cost, and the catalogue."""
