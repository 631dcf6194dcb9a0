"""With SHARE set to a seed, the costliest checks are made at a seeded third of their places. CI does that."""

import os
import random


def in_share(*place):
    seed = os.environ.get("SHARE")
    return not seed or random.Random(repr((seed, place))).randrange(3) == 0
