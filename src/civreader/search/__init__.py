"""Ways to choose a turn's orders by roll-outs: flat Monte-Carlo, tree search and racing."""
