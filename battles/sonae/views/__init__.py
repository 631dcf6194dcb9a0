"""Finds the battle, runs the post, and draws the page."""
