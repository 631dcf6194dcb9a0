"""The forms that begin a battle, and one for each move."""
