"""Guests, accounts, and the access check on every view."""
