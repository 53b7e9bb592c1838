"""Training the shipped networks: the opponent model, and the policy and value of `best`."""
