"""Training the shipped networks: the habits of the opponent, and the instincts of `best`."""
