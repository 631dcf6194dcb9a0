"""Games for the table itself."""
