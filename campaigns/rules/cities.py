"""Cities changing hands, Kyoto's guard (R61), and clans that go out (R58, R59) or become vassals (R100)."""

from collections.abc import Collection

from campaigns.rules import vassals
from campaigns.rules.context import CampaignContext
from campaigns.rules.elements import FIGURES, Element
from campaigns.rules.leaders import set_elements
from campaigns.rules.state import Board, Secrets

TURNS_TO_RETAKE = 2


def hand_over(context: CampaignContext, city: str, taker: int | None) -> None:
    position = context.position
    loser = position.owners[city]
    if loser == taker:
        return
    sieges = tuple(siege for siege in position.sieges if siege.city != city)
    context.change_position(owners=position.owners | {city: taker}, sieges=sieges)
    if taker is not None and city == context.board.capital(taker):
        context.change_clan(taker, capital_clock=None)
    if city == context.board.map.kyoto:
        for side in (loser, taker):
            if side is not None:
                set_kyoto_guard(context, side)


def conquer(context: CampaignContext, city: str, taker: int) -> None:
    """Hands over a city that was won by arms, which may free a rebel."""
    loser = context.position.owners[city]
    hand_over(context, city, taker)
    vassals.defy(context, taker, loser)


def set_kyoto_guard(context: CampaignContext, side: int) -> None:
    """Brings the two free elements up to strength if the clan holds Kyoto, or else takes them away."""
    if not (army := context.clan(side).army):
        return
    if context.position.owners[context.board.map.kyoto] != side:
        set_elements(context, side, (element for element in army.elements if not element.kyoto))
        return
    have = {element.type for element in army.elements if element.kyoto}
    guard = (Element(type, kyoto=True) for type in FIGURES.kyoto_guard if type not in have)
    set_elements(context, side, (*army.elements, *guard))


def lift_sieges(context: CampaignContext) -> None:
    """Ends each siege whose besieger has gone or made peace, and lets out any army that nobody pens in."""
    position = context.position
    sieges = tuple(
        siege
        for siege in position.sieges
        if siege.besieger in position.armies_in(siege.city)
        and siege.besieger not in context.board.retreating
        and not position.friendly(siege.besieger, siege.city)
    )
    if sieges != position.sieges:
        context.change_position(sieges=sieges)
    for side, army in position.armies.items():
        enemies = set(position.enemies_in(side, army.city)) - set(context.board.retreating)
        if army.inside and not (enemies and position.owners[army.city] == side):
            context.change_army(side, inside=False)


def spared(context: CampaignContext, falling: Collection[int]) -> bool:
    """Whether these are all the clans left in play, which never go out together (R59)."""
    return set(context.position.in_play) <= set(falling)


def put_out(context: CampaignContext, falling: Collection[int], turn_over: bool = False) -> None:
    if not falling:
        return
    if spared(context, falling):
        context.log("campaign.spared")
        for side in context.position.in_play:
            if context.clan(side).capital_clock is not None:
                # In the midst of a turn, the clock starts when that turn ends.
                context.change_clan(side, capital_clock=TURNS_TO_RETAKE if turn_over else None)
        return
    for side in sorted(falling):
        cities = context.position.cities_of(side)
        context.change_clan(side, army=None, out=True, capital_clock=None, reserve=0)
        context.change_clan(side, lord=None, in_revolt=False, freed_next_turn=False)
        context.secrets[side] = Secrets()
        for city in cities:
            hand_over(context, city, None)
        code = "campaign.out.with-cities" if cities else "campaign.out"
        context.log(code, side, cities=tuple(cities), count=len(cities))
    for side in sorted(falling):
        vassals.release_all(context, side)
    board, gone = context.board, set(falling)
    alliances = tuple(each for each in board.position.alliances if not gone & set(each))
    context.change_position(alliances=alliances)
    context.change(
        next_alliances=tuple(each for each in board.next_alliances if not gone & set(each)),
        offers=tuple(each for each in board.offers if not gone & set(each)),
        retreating=tuple(side for side in board.retreating if side not in gone),
        vacant=tuple(side for side in board.vacant if side not in gone),
    )
    lift_sieges(context)


def subdue(context: CampaignContext, side: int, conqueror: int) -> None:
    """Makes a beaten clan the vassal of its conqueror, or of the lord whom that one serves (R100a)."""
    if context.clan(conqueror).in_revolt:
        vassals.set_free(context, conqueror, "campaign.revolt.won")
    clan, lord = context.clan(side), vassals.master_of(context.position, conqueror)
    crushed = clan.in_revolt and clan.lord == lord
    vassals.swear(context, side, lord, "campaign.revolt.crushed" if crushed else "campaign.vassal.made")
    _return_capital(context, side)
    exchange_capitals(context, side, lord)


def exchange_capitals(context: CampaignContext, vassal: int, lord: int) -> None:
    for side, other in ((vassal, lord), (lord, vassal)):
        if context.position.owners[context.board.capital(side)] == other:
            _return_capital(context, side)


def _return_capital(context: CampaignContext, side: int) -> None:
    if context.position.owners[capital := context.board.capital(side)] != side:
        hand_over(context, capital, side)
        context.log("campaign.capital.returned", side, city=capital)


def lord_in_waiting(board: Board, side: int) -> int | None:
    """Whom a clan would serve if its capital's clock ran out now. With nobody, it only gets the city back."""
    holder = board.position.owners[board.capital(side)]
    lord = None if holder is None else vassals.master_of(board.position, holder)
    return None if lord == side else lord


def _submit(context: CampaignContext, falling: Collection[int]) -> None:
    """R100b: nobody serves a clan that falls at the same moment, so their order changes nothing."""
    board = context.board
    for side in sorted(falling):
        holder, lord = board.position.owners[board.capital(side)], lord_in_waiting(board, side)
        if holder is None or lord is None or holder in falling or lord in falling:
            _return_capital(context, side)
        else:
            subdue(context, side, holder)
    lift_sieges(context)


def run_capital_clocks(context: CampaignContext) -> None:
    falling = set()
    for side in context.position.in_play:
        capital, clock = context.board.capital(side), context.clan(side).capital_clock
        if context.position.owners[capital] == side:
            continue
        clock = TURNS_TO_RETAKE if clock is None else clock - 1
        context.change_clan(side, capital_clock=clock)
        if clock:
            context.log("campaign.capital.clock", side, count=clock, city=capital)
        else:
            context.log("campaign.capital.lost", side, city=capital)
            falling.add(side)
    if context.board.has_rule("vassals"):
        _submit(context, falling)
    else:
        put_out(context, falling, turn_over=True)
