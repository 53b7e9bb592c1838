"""Monte-Carlo search: candidate orders, value networks, roll-outs and tree search."""
