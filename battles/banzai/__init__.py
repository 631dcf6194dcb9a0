"""Banzai: from a clash in a board game to the set-up of a hex battle."""
