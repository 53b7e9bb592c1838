"""The one small neural network, its gradient and its weights file."""
