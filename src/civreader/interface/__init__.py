"""The game in its own words, for programs and language models: to see it, to choose in it and to plan."""
