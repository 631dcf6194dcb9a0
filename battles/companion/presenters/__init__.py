"""A view of a battle, put into words for its page."""
