"""The computer's picks among bases, which are also those of a player who leaves them on automatic."""

from battles.sonae.rules.bases import exposes, meetings, melee
from battles.sonae.rules.state import Base, Bases, Board, Choice, Face, Kind, Sonae

WORTH: dict[Base, int] = {"samurai": 9, "ashigaru": 3, "arquebus": 2, "bow": 1}


def worth(bases: Bases) -> int:
    return sum(WORTH[base] for base in bases)


def meeting(kind: Kind, target: Sonae, face: Face) -> Bases:
    """Keeps a samurai back if it can. The strongest bases meet an assault, and the cheapest a shot."""
    return max(
        meetings(target, face),
        key=lambda row: (not exposes(row, target.bases), melee(row) if kind == "assault" else 0, -worth(row)),
    )


def pick(board: Board, choice: Choice) -> Bases:
    sonae = board.sonae[choice.sonae]
    if choice.kind == "meet":
        return meeting(choice.fight.kind, sonae, choice.fight.face)
    if choice.kind == "gap":
        return max(
            choice.options, key=lambda base: (not exposes(sonae.front + base, sonae.bases), worth(base))
        )
    return (min if choice.side == sonae.side else max)(choice.options, key=worth)
