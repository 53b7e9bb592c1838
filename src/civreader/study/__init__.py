"""Questions in a player's words, graded answers from the default manual, and each retriever's results."""
