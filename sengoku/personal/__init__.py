"""All that is a player's, across the apps: downloading it, deleting it, and clearing idle guests."""
