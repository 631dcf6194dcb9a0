"""With SHARE set to a seed, the costliest checks are made at a seeded third of their places. CI does that."""

import os
import random


def in_share(*place):
    seed = os.environ.get("SHARE")
    return not seed or random.Random(repr((seed, place))).randrange(3) == 0


def in_ninth(*place):
    return in_share(*place) and in_share("again", *place)


# Tests that start a browser or a server, or play a game's every step twice.
COSTLY = (
    "tests/browser/",
    "tests/sengoku/test_cluster.py",
    "tests/sengoku/test_serve.py",
    "tests/sengoku/test_recovery.py",
    "tests/sengoku/test_moving.py",
    "tests/pregame/test_secrecy.py::test_nobody_else_can_tell_the_games_apart[1]",
)
# Each game's way from start to finish is in every share.
STORIES = tuple(
    f"tests/browser/test_{name}.py"
    for name in ("filling", "pregame_story", "battle_story", "campaign_year", "sonae", "banzai")
)
DRILL = "tests/sengoku/test_recovery.py::test_a_share_of_the_drill"


def runs_in_share(nodeid):
    return nodeid.startswith((*STORIES, DRILL)) or not nodeid.startswith(COSTLY) or in_share(nodeid)
