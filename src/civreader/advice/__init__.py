"""What one player of a saved game should do this turn, and why."""
