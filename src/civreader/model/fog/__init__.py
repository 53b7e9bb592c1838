"""What a player knows of a world, and guesses at the rest."""
