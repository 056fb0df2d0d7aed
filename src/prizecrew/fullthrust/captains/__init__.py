"""Bots. They ask the rules what is legal, and never restate them."""
