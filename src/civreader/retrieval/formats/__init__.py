"""Records from the files of a test collection: tables, JSON, and tagged text."""
