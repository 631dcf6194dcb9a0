"""A form for each action of honour and heroes."""
