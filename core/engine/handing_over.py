"""The action by which a team's players swap their clans (R120)."""

from dataclasses import dataclass, replace

from core.engine.context import ActionContext
from core.engine.game import Refused
from core.engine.lineup import Team
from core.text.messages import Message


@dataclass(frozen=True)
class HandOver:
    """Any of a side's players gives one of its commands to any of them."""

    command: int
    player: int


def handed_over(team: Team, action: HandOver) -> Team:
    if action.command not in team.commanders:
        raise Refused("engine.not-your-clan")
    if action.player not in team.players:
        raise Refused("engine.not-your-partner")
    if team.commanders[action.command] == action.player:
        return team
    chosen = tuple(sorted({*team.chosen, action.command}))
    return replace(team, commanders=team.commanders | {action.command: action.player}, chosen=chosen)


def log_hand_over(context: ActionContext, side: int, leader: str | Message) -> None:
    """The rules know seats and not names, so it is the army's page that says who has the command now."""
    context.log("engine.handed-over", side, leader=leader)
