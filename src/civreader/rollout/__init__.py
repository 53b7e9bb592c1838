"""Imagined games: a simulator, a policy and an evaluator, and the loop and threads that join them."""
