"""Letters between the sides of a game."""
