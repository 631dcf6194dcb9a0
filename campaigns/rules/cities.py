"""Cities changing hands, Kyoto's guard (R61), and clans going out (R58, R59)."""

from collections.abc import Collection

from campaigns.rules.elements import FIGURES, Element
from campaigns.rules.leaders import set_elements
from campaigns.rules.referee import Referee
from campaigns.rules.state import Secrets
from core.text.words import counted, listed

TURNS_TO_RETAKE = 2


def hand_over(referee: Referee, city: str, taker: int | None) -> None:
    position = referee.position
    loser = position.owners[city]
    if loser == taker:
        return
    sieges = tuple(siege for siege in position.sieges if siege.city != city)
    referee.change_position(owners=position.owners | {city: taker}, sieges=sieges)
    if taker is not None and city == referee.board.capital(taker):
        referee.change_clan(taker, capital_clock=None)
    if city == referee.board.map.kyoto:
        for seat in (loser, taker):
            if seat is not None:
                set_kyoto_guard(referee, seat)


def set_kyoto_guard(referee: Referee, seat: int) -> None:
    """Bring the two free elements up to strength if the clan holds Kyoto, or else take them away."""
    if not (army := referee.clan(seat).army):
        return
    if referee.position.owners[referee.board.map.kyoto] != seat:
        set_elements(referee, seat, (element for element in army.elements if not element.kyoto))
        return
    have = {element.type for element in army.elements if element.kyoto}
    guard = (Element(type, kyoto=True) for type in FIGURES.kyoto_guard if type not in have)
    set_elements(referee, seat, (*army.elements, *guard))


def lift_sieges(referee: Referee) -> None:
    """End each siege whose besieger has gone or made peace, and let out any army that nobody pens in."""
    position = referee.position
    sieges = tuple(
        siege
        for siege in position.sieges
        if siege.besieger in position.armies_in(siege.city)
        and siege.besieger not in referee.board.retreating
        and not position.friendly(siege.besieger, siege.city)
    )
    if sieges != position.sieges:
        referee.change_position(sieges=sieges)
    for seat, army in position.armies.items():
        enemies = set(position.enemies_in(seat, army.city)) - set(referee.board.retreating)
        if army.inside and not (enemies and position.owners[army.city] == seat):
            referee.change_army(seat, inside=False)


def spared(referee: Referee, falling: Collection[int]) -> bool:
    """R59: the last clans never all go out together."""
    return set(referee.position.in_play) <= set(falling)


def put_out(referee: Referee, falling: Collection[int], turn_over: bool = False) -> None:
    if not falling:
        return
    if spared(referee, falling):
        referee.note("spared", None, "Every clan that is left would go out together, so none does.")
        for seat in referee.position.in_play:
            if referee.clan(seat).capital_clock is not None:
                # In the midst of a turn, the clock starts when that turn ends.
                referee.change_clan(seat, capital_clock=TURNS_TO_RETAKE if turn_over else None)
        return
    for seat in sorted(falling):
        cities = referee.position.cities_of(seat)
        referee.change_clan(seat, army=None, out=True, capital_clock=None, reserve=0)
        referee.secrets[seat] = Secrets()
        for city in cities:
            hand_over(referee, city, None)
        neutral = f" {listed(cities)} {'turns' if len(cities) == 1 else 'turn'} neutral." if cities else ""
        referee.note("out", seat, f"is out of the campaign.{neutral}")
    board, gone = referee.board, set(falling)
    referee.change_position(
        alliances=tuple(each for each in board.position.alliances if not gone & set(each))
    )
    referee.change(
        next_alliances=tuple(each for each in board.next_alliances if not gone & set(each)),
        offers=tuple(each for each in board.offers if not gone & set(each)),
        retreating=tuple(seat for seat in board.retreating if seat not in gone),
        vacant=tuple(seat for seat in board.vacant if seat not in gone),
    )
    lift_sieges(referee)


def run_capital_clocks(referee: Referee) -> None:
    falling = set()
    for seat in referee.position.in_play:
        capital, clock = referee.board.capital(seat), referee.clan(seat).capital_clock
        if referee.position.owners[capital] == seat:
            continue
        clock = TURNS_TO_RETAKE if clock is None else clock - 1
        referee.change_clan(seat, capital_clock=clock)
        if clock:
            referee.note("capital", seat, f"has {counted(clock, 'turn')} to retake {capital}, its capital.")
        else:
            referee.note("capital", seat, f"has failed to retake {capital}, its capital.")
            falling.add(seat)
    put_out(referee, falling, turn_over=True)
