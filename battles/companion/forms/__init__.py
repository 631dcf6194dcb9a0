"""A form for each of a battle's actions."""
