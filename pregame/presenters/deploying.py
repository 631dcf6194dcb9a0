"""The order of deployment, by name and clan."""

from collections.abc import Callable, Iterator, Sequence

from armies.rules.army import Clan, the_clan
from core.text.messages import Message
from pregame.rules.deployment import order_of_deployment
from pregame.rules.forces import clans_on_table
from pregame.rules.state import Board


def named_turns(
    board: Board, names: Sequence[str], commander: Callable[[int, int], object | None], reader: object = None
) -> Iterator[tuple[str, Message]]:
    """Who deploys what, in order. A side may take its clans in any order, and this takes its list's.

    `commander` gives the player who runs a side's clan, if the side has several. It may be the `reader`.
    """
    waiting = [clans_on_table(force, force.held_back) for force in board.sides]
    for side, message in order_of_deployment(board):
        if side is None:
            yield "", message
        elif count := _whole_clans(message, waiting[side]):
            by_player: dict[object, list[Message]] = {}
            for clan in waiting[side][:count]:
                by_player.setdefault(commander(side, clan.id) or names[side], []).append(
                    the_clan(clan.leader)
                )
            del waiting[side][:count]
            for player, clans in by_player.items():
                code = "pregame.deploy-yours" if player == reader else "pregame.deploy-named"
                yield str(player), Message(code, clans=tuple(clans))
        else:
            yield names[side], message


def _whole_clans(turn: Message, waiting: list[Clan]) -> int:
    return {"pregame.deploy-clan": 1, "pregame.deploy-last": len(waiting)}.get(turn.code, 0)
