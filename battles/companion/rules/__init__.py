"""The rules of a battle, as plain Python."""
