"""What hangs on a battle, and what came of it."""

from collections.abc import Sequence

from campaigns.rules.forecast import forecast
from campaigns.rules.leaders import HOUSE_FALLS
from campaigns.rules.sieges import surrenders_in
from campaigns.rules.state import Battle, Board
from core.engine.log import Line
from core.text.words import listed

AFTERMATH = (
    "result",
    "heir",
    "no-heir",
    "back-inside",
    "retreat",
    "destroyed",
    "city",
    "spoils",
    "siege",
    "capital",
    "out",
)


def stakes(board: Board, battle: Battle) -> list[str]:
    """For a battle that is yet to be applied, as the map stands now."""
    found = [
        f"If {board.clan_name(seat)} loses, {_result(board, battle, battle.enemy_of(seat))}."
        for seat in battle.sides
    ]
    found.append(f"In a draw, {_result(board, battle, None)}.")
    found.append(f"If a leader dies, his clan is out on a roll of {HOUSE_FALLS}.")
    if any(each.city != battle.city for each in board.battles):
        found.append("The turn's other battles may yet open or close a retreat.")
    return found


def _result(board: Board, battle: Battle, winner: int | None) -> str:
    then, city = forecast(board, battle, winner), battle.city
    leaver, other = board.clan_name(then.leaving), board.clan_name(battle.enemy_of(then.leaving))
    it, its_army = (leaver, f"the army of {leaver}") if winner is None else ("it", "its army")
    if then.out:
        return f"{it} is out of the campaign, and {other} gains all its cities and a third of its survivors"
    if then.back_inside:
        parts = [f"{its_army} goes back inside {city}"]
    elif then.retreats:
        parts = [f"{it} retreats to {listed(then.retreats, 'or')}"]
    else:
        parts = [f"{its_army} has nowhere to retreat, and is destroyed"]
    if then.taken:
        parts.append(f"{other} takes {'the capital, ' * (city == board.capital(then.leaving))}{city}")
    if then.fights_on:
        parts.append(f"{other} fights the next army there")
    elif then.siege_turns and city == board.map.kyoto and surrenders_in(then.siege_turns, board.serial) == 0:
        parts.append(f"{city} surrenders{', and the army inside is destroyed' * then.back_inside}")
    elif then.siege_turns:
        parts.append("the siege goes on" if then.back_inside else f"{other} besieges {city}")
    return "; ".join(parts)


def aftermath(board: Board, battles: Sequence[Battle], battle: Battle, lines: Sequence[Line]) -> list[Line]:
    """What befell each side from this result until its next, out of the turn's log of AFTERMATH lines."""
    results = iter(battles)  # They are applied, and so logged, in order.
    following: set[str] = set()
    found = []
    for line in lines:
        if line.kind == "result":
            fought = next(results)
            names = set(map(board.clan_name, fought.sides))
            following = names if fought == battle else following - names
        elif line.who in following:
            found.append(line)
    return found
