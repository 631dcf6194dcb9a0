"""Turns a view into words and pictures."""
