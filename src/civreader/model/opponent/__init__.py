"""A model of the built-in AI, fitted to what it does in real games."""
