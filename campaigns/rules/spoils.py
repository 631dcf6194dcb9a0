"""The winner at Kyoto picks a third of the loser's survivors (R60)."""

from collections import Counter
from dataclasses import dataclass

from campaigns.rules.context import CampaignContext
from campaigns.rules.elements import FIGURES, Element, element_list
from campaigns.rules.leaders import set_elements
from campaigns.rules.state import Spoils
from core.engine.game import Refused


@dataclass(frozen=True)
class TakeSpoils:
    types: tuple[str, ...]


def usual_spoils(spoils: Spoils) -> TakeSpoils:
    """The best troops: those that are usually given up last."""
    return TakeSpoils(tuple(sorted(spoils.survivors, key=FIGURES.usual_losses.index)[-spoils.count :]))


def take_spoils(context: CampaignContext, side: int, action: TakeSpoils) -> None:
    spoils = context.board.spoils
    assert spoils
    if extra := Counter(action.types) - Counter(spoils.survivors):
        raise Refused("campaign.not-that-many-left", next(iter(extra)))
    if len(action.types) != spoils.count:
        raise Refused("campaign.wrong-spoils", ruling="R60", count=spoils.count, picked=len(action.types))
    set_elements(context, side, (*context.army(side).elements, *map(Element, action.types)))
    context.log("campaign.spoils", side, elements=element_list(action.types))
    context.change(spoils=None)
