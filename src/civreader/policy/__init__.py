"""`best`'s policy: written rules, tuned by games, and steered by a plan."""
