"""Duels whose rules are drawn from the seed and hidden, so that only a manual says what to build."""
