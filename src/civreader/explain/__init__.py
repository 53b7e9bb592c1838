"""Orders in words, with their alternatives and the manual's sentences."""
