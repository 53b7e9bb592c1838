"""`best`'s policy: written by hand, tuned by games, and steered by a plan."""
