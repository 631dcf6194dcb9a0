"""A volley, a melee or a break test in the dock: what it would be, and what came of it."""
