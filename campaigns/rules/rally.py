"""Armies that re-form instead of being destroyed, and levies (R104)."""

from campaigns.rules.context import CampaignContext
from campaigns.rules.elements import SAMURAI, Element, element_list, first_to_lose
from campaigns.rules.leaders import lose, set_elements
from campaigns.rules.position import Army, March
from campaigns.rules.state import Board
from campaigns.rules.times import TURNS_A_YEAR

LEVY, WINTER_LEVY = 4, 8


def refuge(board: Board, side: int) -> str:
    """The nearest other city with no enemy in it: the clan's or its lord's, else a friendly one, else any.

    A clan with no army starts from its capital, and may stay there.
    """
    position, army = board.position, board.position.clans[side].army
    leaving = army.city if army else None
    marches = board.map.marches_from(leaving or board.capital(side))

    def drawbacks(city: str) -> tuple[int, ...]:
        owner = position.owners[city]
        home = owner is not None and (owner == side or position.serves(side, owner))
        barred, foreign = bool(position.enemies_in(side, city)), not position.friendly(side, city)
        return barred, city == leaving, not home, foreign, marches[city], owner != side

    return min(marches, key=drawbacks)


def rally(context: CampaignContext, side: int) -> None:
    army = context.army(side)
    city = refuge(context.board, side)
    places = first_to_lose(army.elements, context.secrets[side].preferences.losses)[: len(army.elements) // 3]
    lost = element_list(army.elements[place].type for place in places)
    context.log("campaign.rally", side, origin=army.city, city=city, elements=lost)
    lose(context, side, places)
    context.change_army(side, city=city, arrived=context.board.serial, inside=False)
    context.change(marches=(*context.board.marches, March(side, army.city, city, "rally")))


def has_fled(board: Board, side: int) -> bool:
    """Whether the army has gone to a refuge this turn: by rallying, or as the loser at Kyoto (R100)."""
    kinds = ("rally", "retreat") if board.has_rule("vassals") else ("rally",)
    return any(march.clan == side and march.kind in kinds for march in board.marches)


def raise_army(context: CampaignContext, side: int, city: str) -> None:
    """R64: a leader with no army gets one element of samurai."""
    heir = context.secrets[side].preferences.heir
    type = heir if heir in SAMURAI else SAMURAI[0]
    context.change_clan(side, army=Army(city, (Element(type, leader=True),)))
    context.log("campaign.new-army", side, type=type)


def levy(context: CampaignContext) -> None:
    """Fills up the small armies as a turn or a winter ends, so that the next turn begins with them."""
    board = context.board
    if not board.has_rule("rally"):
        return
    least = LEVY if board.serial % TURNS_A_YEAR else WINTER_LEVY
    for side in context.position.in_play:
        if not context.clan(side).army:
            raise_army(context, side, refuge(context.board, side))
            context.change_army(side, arrived=board.serial)
        army = context.army(side)
        if (short := least - len(army.elements)) > 0:
            set_elements(context, side, (*army.elements, *[Element("AX")] * short))
            context.log("campaign.levy", side, count=short, city=army.city)
