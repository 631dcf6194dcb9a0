"""A seeded share of scripts/soak-campaigns."""

from collections import Counter

import pytest

from campaigns.rules.game import CAMPAIGN
from tests.campaigns.rules import soak


def test_unruly_campaigns_all_end_whole_and_between_them_do_every_action():
    tally, actions = Counter(), {cls.__name__ for cls in CAMPAIGN.names}
    for number in range(500):
        assert soak.check_unruly(number, "ci", tally).board.shogun
        # Going on until the rarest action is done keeps this true when a change to the rules shifts the dice.
        if number >= 24 and actions <= set(tally):
            break
    assert actions <= set(tally)


@pytest.mark.parametrize("number", range(15))
def test_the_order_in_which_players_submit_changes_nothing(number):
    soak.check_order(number, "ci")
