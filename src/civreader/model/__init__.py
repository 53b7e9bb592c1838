"""The fast simulator: our own forward model of Freeciv's rules and of the built-in AI."""
