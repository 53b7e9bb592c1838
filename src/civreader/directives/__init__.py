"""Advice as data: reading it from sentences, and applying it to candidates."""
