"""The rules as they stand for somebody who is not simply a clan's player. Each has fewer actions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from campaigns.rules.context import CampaignContext
from campaigns.rules.game import CAMPAIGN, Row
from campaigns.rules.stand_ins import unsettled
from campaigns.rules.state import State, View
from core.engine.game import Refused, Rules, digest

AT_THE_TABLE = {"propose-date", "offer-dice", "report", "confirm", "drop-stand-in"}
# The seat itself, its votes, and what its player could never take back.
NOT_FOR_DEPUTIES = {
    *("switch-clan", "leave", "part-ways", "come-back", "back-report", "propose-organiser"),
    *("offer-fealty", "free-vassal"),
}


def _only(is_allowed: Callable[[str], bool]) -> dict[str, Row]:
    return {name: row for name, row in CAMPAIGN.actions.items() if is_allowed(name)}


def _at_arms_length(row: Row) -> Row:
    """A deputy neither deals with their own clan, nor fights it, nor answers for another's battle."""

    def handle(state: State, side: int, action: Any, context: CampaignContext) -> State:
        absence = state.board.absence(side)
        assert absence
        own = absence.deputy_clan
        battles = [each for each in unsettled(state.board) if each.number == getattr(action, "battle", None)]
        if own is not None and getattr(action, "clan", None) == own:
            raise Refused("campaign.deputy-own-clan")
        if any(own in battle.sides for battle in battles):
            raise Refused("campaign.deputy-own-clan")
        return row.handle(state, side, action, context)

    return replace(row, handle=handle)


def _moment(role: str) -> Callable[[View], str]:
    """A form that was shown for one clan, or one role, is no good for another."""
    return lambda seen: digest(CAMPAIGN.moment(seen), role, seen.viewer)


Role = Rules[State, Any, View]
ABSENT: Role = replace(CAMPAIGN, actions=_only({"come-back"}.__contains__))
STAND_IN: Role = replace(CAMPAIGN, actions=_only(AT_THE_TABLE.__contains__), moment=_moment("stand-in"))
DEPUTY: Role = replace(
    CAMPAIGN,
    actions={name: _at_arms_length(row) for name, row in _only(lambda n: n not in NOT_FOR_DEPUTIES).items()},
    moment=_moment("deputy"),
)
