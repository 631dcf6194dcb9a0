"""Turns a view of the game into what its templates draw and say."""
