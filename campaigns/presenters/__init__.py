"""Turns a view of the campaign into what its templates say."""
