"""A form for each of the campaign's actions."""
