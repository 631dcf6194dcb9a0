"""Fill my points: up to three legal ways to bring a list to its limit, keeping what is there."""

from armies.rules.filling.proposals import Filling, Proposal, fill

__all__ = ["Filling", "Proposal", "fill"]
