"""Plays real Freeciv by Monte-Carlo search, and reads the manual to search better."""
