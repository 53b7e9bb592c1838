"""A reader for each format of manual. Each fills an `Outline`."""
