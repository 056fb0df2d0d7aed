"""What every kind of game with people in it shares: questions and answers, replay and undo, and the saved envelope."""
