"""The rules of honour and heroes, as plain Python."""
