"""Sieges (R57), and Kyoto's, which needs no dice (R62)."""

from campaigns.rules.cities import hand_over, lift_sieges, put_out
from campaigns.rules.elements import first_to_lose
from campaigns.rules.leaders import destroy, lose
from campaigns.rules.position import Position, Siege
from campaigns.rules.referee import Referee
from campaigns.rules.state import Board
from campaigns.rules.times import turns_before_winter
from core.text.words import counted

KYOTO_HOLDS = 3  # The turn in which its siege begins, and two more.


def needed(board: Board, position: Position, city: str, earlier_turns: int) -> int | None:
    """The least roll that takes a city other than Kyoto, or None when there is no roll this turn."""
    owner = position.owners[city]
    if owner is not None and "strong-capitals" in board.settings.house_rules and board.capital(owner) == city:
        return max(1, 7 - earlier_turns) if earlier_turns else None
    return max(1, (6 if owner in position.armies_in(city) else 5) - earlier_turns)


def surrenders_in(turns_besieged: int, serial: int) -> int | None:
    """How many turns Kyoto holds out after the turn `serial`, or None if winter lifts the siege first."""
    left = KYOTO_HOLDS - turns_besieged
    return left if left <= turns_before_winter(serial) else None


def besiege(referee: Referee) -> None:
    falling: set[int] = set()
    map = referee.board.map
    # Kyoto comes last, since its fall takes the guard from an army that may be besieging elsewhere.
    for city in sorted(map.neighbours, key=lambda city: city == map.kyoto):
        if (seat := _besieger(referee, city)) is None:
            continue
        earlier = referee.position.siege_of(city)
        siege = Siege(city, seat, earlier.turns + 1 if earlier else 1)
        referee.change_position(
            sieges=(*(each for each in referee.position.sieges if each != earlier), siege)
        )
        falling |= _wait_for_kyoto(referee, siege) if city == map.kyoto else _assault(referee, siege)
    put_out(referee, falling)
    lift_sieges(referee)


def _besieger(referee: Referee, city: str) -> int | None:
    position = referee.position
    # The battles have left no enemies together in the field.
    outside = [seat for seat in position.armies_in(city) if not position.friendly(seat, city)]
    if not outside:
        return None
    if siege := position.siege_of(city):
        return siege.besieger
    earliest = min(referee.army(seat).arrived for seat in outside)
    first = (seat for seat in outside if referee.army(seat).arrived == earliest)
    return referee.highest(first, f"the lead in the siege of {city}")


def _wait_for_kyoto(referee: Referee, siege: Siege) -> set[int]:
    if (left := surrenders_in(siege.turns, referee.board.serial)) != 0:
        fate = (
            f"surrenders in {counted(left, 'turn')}" if left else "will hold out until winter lifts the siege"
        )
        referee.note("siege", siege.besieger, f"besieges {siege.city}, which {fate}.")
        return set()
    referee.note("city", siege.besieger, f"receives the surrender of {siege.city}.")
    return _fall(referee, siege)


def _assault(referee: Referee, siege: Siege) -> set[int]:
    seat, city = siege.besieger, siege.city
    least = needed(referee.board, referee.position, city, siege.turns - 1)
    if least is None:
        referee.note("siege", seat, f"lays siege to {city}. A capital cannot fall in the first turn.")
        return set()
    die = referee.roll(seat, f"the siege of {city}")
    if die.face >= least:
        referee.note("city", seat, f"takes {city} by siege, needing {least}.", die)
        return _fall(referee, siege)
    if referee.has_rule("cheap-sieges") and die.face != 1:
        referee.note("siege", seat, f"fails to take {city}, needing {least}.", die)
        return set()
    elements = referee.army(seat).elements
    place = first_to_lose(elements, referee.secrets[seat].preferences.losses)[0]
    referee.note(
        "siege", seat, f"fails to take {city}, needing {least}, and loses 1 {elements[place].type}.", die
    )
    return lose(referee, seat, [place])


def _fall(referee: Referee, siege: Siege) -> set[int]:
    owner, falling = referee.position.owners[siege.city], set()
    if owner is not None and owner in referee.position.armies_in(siege.city):
        referee.note("destroyed", owner, f"loses its whole army inside {siege.city}.")
        falling = destroy(referee, owner)
    hand_over(referee, siege.city, siege.besieger)
    return falling
