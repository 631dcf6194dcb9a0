"""Downloads and deletes all that is a player's, across the apps, and clears idle guests."""
