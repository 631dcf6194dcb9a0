"""Live updates: open pages listen to a topic, and are told when it has changed."""
