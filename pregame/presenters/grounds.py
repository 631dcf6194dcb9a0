"""Each scenario's ground as a picture, for the rules."""

from dataclasses import replace
from functools import cache

from armies.rules.catalogue import standard_catalogue
from pregame.presenters.picture import Picture
from pregame.rules.scenario import Scenario
from pregame.rules.scenarios import scenarios
from pregame.rules.staging import opening_board, staged
from pregame.rules.state import Secrets, View
from pregame.rules.terms import Terms


@cache
def grounds() -> list[tuple[Scenario, Picture | None]]:
    """The open battle has none."""
    return [(each, _picture(each) if each.sides else None) for each in scenarios().values()]


def _picture(scenario: Scenario) -> Picture:
    board = opening_board(staged(Terms(), scenario), standard_catalogue())
    # The zones are drawn from this step on.
    return Picture(
        View(None, replace(board, step="plans"), Secrets()), [role.name for role in scenario.sides]
    )
