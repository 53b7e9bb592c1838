"""Who may do what now, and what it is called."""
