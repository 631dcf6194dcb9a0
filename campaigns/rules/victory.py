"""The two prizes: the Shogun (R69), and the samurai spirit (R70)."""

from collections import Counter
from dataclasses import dataclass

from campaigns.rules.referee import Referee
from campaigns.rules.settings import cities_to_win
from campaigns.rules.state import Board
from campaigns.rules.times import TURNS_A_YEAR
from core.engine.game import Refused
from core.text.words import counted, listed


@dataclass(frozen=True)
class CastBallot:
    clan: int


def standing(board: Board, seat: int) -> tuple[int, bool, int]:
    """What ranks the clans after the last year: cities, then Kyoto, then elements."""
    position, army = board.position, board.position.clans[seat].army
    return (
        len(position.cities_of(seat)),
        position.owners[board.map.kyoto] == seat,
        len(army.elements) if army else 0,
    )


def shogun_after_winter(board: Board) -> tuple[int, ...]:
    holder = board.position.owners[board.map.kyoto]
    if holder is not None and len(board.position.cities_of(holder)) >= cities_to_win(
        board.settings, board.map
    ):
        return (holder,)
    if board.serial < board.settings.years * TURNS_A_YEAR:
        return ()
    best = max(standing(board, seat) for seat in board.position.in_play)
    return tuple(seat for seat in board.position.in_play if standing(board, seat) == best)


def proclaim(referee: Referee, shogun: tuple[int, ...]) -> None:
    names = listed(map(referee.name, shogun))
    referee.note(
        "shogun", None, f"{names} {'is Shogun' if len(shogun) == 1 else 'share the title of Shogun'}."
    )
    referee.change(shogun=shogun, spoils=None, offers=(), evening=None, vacant=())
    referee.begin_with_deadline("ballot")


def cast_ballot(referee: Referee, seat: int, action: CastBallot) -> None:
    if action.clan == seat or action.clan not in referee.position.players:
        raise Refused("Vote for another player.", "clan", "R70")
    referee.change_secrets(seat, ballot=action.clan)
    referee.set_ready(seat, True)


def count_ballots(referee: Referee) -> None:
    players = referee.position.players
    votes = Counter(referee.secrets[seat].ballot for seat in players)
    merit = {seat: (votes[seat], referee.clan(seat).honour) for seat in players}
    spirit = tuple(seat for seat in players if merit[seat] == max(merit.values()))
    for seat in spirit:
        text = f"{counted(votes[seat], 'vote')} and {merit[seat][1]} honour"
        referee.note(
            "spirit",
            seat,
            f"{'wins' if len(spirit) == 1 else 'shares'} the prize for samurai spirit, with {text}.",
        )
    referee.change(spirit=spirit, ballots=tuple((seat, votes[seat]) for seat in players))
    referee.begin("over")
