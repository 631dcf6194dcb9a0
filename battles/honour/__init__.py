"""Honour and heroes: a layer for a companion battle, or for another set of rules."""
