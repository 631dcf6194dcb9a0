"""Turns a set-up into words and a picture."""
