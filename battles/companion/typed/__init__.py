"""Reads an army that a player types in, as commands and units."""
