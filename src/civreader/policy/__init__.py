"""The policy and value networks of the agent `best`, and its search."""
