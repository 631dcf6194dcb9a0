"""The winner at Kyoto picks a third of the loser's survivors (R60)."""

from collections import Counter
from dataclasses import dataclass

from campaigns.rules.elements import FIGURES, Element, in_words
from campaigns.rules.leaders import set_elements
from campaigns.rules.referee import Referee
from campaigns.rules.state import Spoils
from core.engine.game import Refused
from core.text.words import counted


@dataclass(frozen=True)
class TakeSpoils:
    types: tuple[str, ...]


def usual_spoils(spoils: Spoils) -> TakeSpoils:
    """The best troops: those that are usually given up last."""
    return TakeSpoils(tuple(sorted(spoils.survivors, key=FIGURES.usual_losses.index)[-spoils.count :]))


def take_spoils(referee: Referee, seat: int, action: TakeSpoils) -> None:
    spoils = referee.board.spoils
    assert spoils
    if extra := Counter(action.types) - Counter(spoils.survivors):
        raise Refused("The beaten army has not that many left.", next(iter(extra)))
    if len(action.types) != spoils.count:
        raise Refused(
            f"Pick {counted(spoils.count, 'element')}. You picked {len(action.types)}.", ruling="R60"
        )
    set_elements(referee, seat, (*referee.army(seat).elements, *map(Element, action.types)))
    referee.note("spoils", seat, f"takes {in_words(action.types)} into its army.")
    referee.change(spoils=None)
