"""What a system or a design is worth, from battles between many varied fleets."""
