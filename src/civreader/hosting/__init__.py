"""A person plays an agent through Freeciv's client. The only code that listens on a socket."""
