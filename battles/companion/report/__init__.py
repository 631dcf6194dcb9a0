"""A battle report, told from what both players could see."""
