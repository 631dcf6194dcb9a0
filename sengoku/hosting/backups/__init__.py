"""Writes everything that is stored to one file, and restores it."""
