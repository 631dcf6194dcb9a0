"""The order of deployment, by name and clan."""

from collections.abc import Callable, Iterator

from armies.rules.army import Clan, the_clan
from core.text.messages import Message
from pregame.rules.deployment import order_of_deployment
from pregame.rules.forces import clans_on_table
from pregame.rules.state import Board


def named_turns(board: Board, commander: Callable[[int, int | None], str]) -> Iterator[tuple[str, Message]]:
    """Who deploys what, in order. A side may take its clans in any order, and this takes its list's.

    `commander` names whoever runs a side's clan or, given no clan, the whole side.
    """
    waiting = [clans_on_table(force, force.held_back) for force in board.sides]
    for side, message in order_of_deployment(board):
        if side is None:
            yield "", message
        elif count := _whole_clans(message, waiting[side]):
            by_player: dict[str, list[Message]] = {}
            for clan in waiting[side][:count]:
                by_player.setdefault(commander(side, clan.id), []).append(the_clan(clan.leader))
            del waiting[side][:count]
            for name, clans in by_player.items():
                yield name, Message("pregame.deploy-named", clans=tuple(clans))
        else:
            yield commander(side, None), message


def _whole_clans(turn: Message, waiting: list[Clan]) -> int:
    return {"pregame.deploy-clan": 1, "pregame.deploy-last": len(waiting)}.get(turn.code, 0)
