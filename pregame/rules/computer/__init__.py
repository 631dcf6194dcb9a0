"""The computer opponent. It decides from its own view alone."""

from pregame.rules.computer.player import choose

__all__ = ["choose"]
