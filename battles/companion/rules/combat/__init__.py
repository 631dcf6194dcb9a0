"""Shooting, melee and break tests, as the actions of a battle."""
