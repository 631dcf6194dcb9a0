"""Turns honour and heroes into words and pictures."""
