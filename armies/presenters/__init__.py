"""What the army pages show, worked out from a list."""
