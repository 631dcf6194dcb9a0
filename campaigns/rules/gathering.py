"""From the invitation to the first turn: players take clans, and muster their armies in secret (R44, R46)."""

from dataclasses import dataclass, replace
from datetime import timedelta

from campaigns.rules import computer
from campaigns.rules.cities import hand_over, set_kyoto_guard
from campaigns.rules.elements import FIGURES, check_starting_army, in_words, with_leader
from campaigns.rules.map import Map
from campaigns.rules.position import Army, Clan, Position
from campaigns.rules.referee import Referee
from campaigns.rules.settings import Settings, check_settings
from campaigns.rules.state import Board, Muster, Secrets, State
from campaigns.rules.times import Times, check_times
from core.engine.game import Refused

LEAST_PLAYERS = 2
# From when a seat last changed hands. The campaign then begins, even if its organiser has vanished.
LONGEST_GATHERING = timedelta(days=60)


@dataclass(frozen=True)
class SealMuster:
    muster: Muster


@dataclass(frozen=True)
class Begin:
    pass


@dataclass(frozen=True)
class ChangeSetup:
    name: str
    settings: Settings


def new_campaign(name: str, map: Map, settings: Settings, times: Times, organiser: int) -> State:
    check_settings(settings, map)
    check_times(times)
    if organiser not in range(len(map.houses)):
        raise Refused("Pick one of the map's clans.", "clan")
    owners: dict[str, int | None] = dict.fromkeys(map.neighbours)
    owners |= {city: seat for seat, house in enumerate(map.houses) for city in house.cities}
    clans = tuple(Clan("player" if seat == organiser else "open") for seat in range(len(map.houses)))
    return State(
        Board(name, map, settings, times, organiser, Position(owners, clans)), (Secrets(),) * len(clans)
    )


def change_setup(referee: Referee, seat: int, action: ChangeSetup) -> None:
    board = referee.board
    check_settings(action.settings, board.map)
    if (action.name, action.settings) == (board.name, board.settings):
        return
    referee.change(name=action.name, settings=action.settings)
    if "one-skirmisher" in set(action.settings.house_rules) - set(board.settings.house_rules):
        # Everyone, since asking only those whose armies break it would tell on them.
        referee.change(ready=())
        referee.note("organiser", seat, "changes the terms. Every army must be sealed again.")
    else:
        referee.note("organiser", seat, "changes the terms.")


def usual_muster(board: Board, seat: int) -> Muster:
    return Muster(FIGURES.usual_army, FIGURES.usual_army[0], board.capital(seat))


def seal_muster(referee: Referee, seat: int, action: SealMuster) -> None:
    muster = replace(action.muster, city=referee.board.map.spelled(action.muster.city))
    check_starting_army(muster.elements, referee.has_rule("one-skirmisher"))
    if muster.leader not in muster.elements:
        raise Refused("The leader's element must be one that the army has.", "leader", "R46")
    if referee.position.owners.get(muster.city) != seat:
        raise Refused("An army starts in a city that its clan owns.", "city", "R46")
    referee.change_secrets(seat, muster=muster)
    referee.set_ready(seat, True)


def begin(referee: Referee, seat: int, action: Begin) -> None:
    if len(referee.position.players) < LEAST_PLAYERS:
        raise Refused(f"A campaign needs at least {LEAST_PLAYERS} players. Send the invitation first.")
    referee.note("organiser", seat, "begins the campaign.")
    close_gathering(referee)


def close_gathering(referee: Referee) -> None:
    unplayed, ready = referee.board.settings.unplayed, referee.board.ready
    for seat, clan in enumerate(referee.position.clans):
        if clan.control == "open":
            referee.change_clan(seat, control=unplayed)
            referee.note(
                "unplayed", seat, "is run by the computer." if unplayed == "computer" else "stays neutral."
            )
            for city in referee.position.cities_of(seat) if unplayed == "neutral" else ():
                hand_over(referee, city, None)
    referee.begin_with_deadline("muster")
    referee.change(ready=ready)


def reveal_armies(referee: Referee) -> None:
    musters = {
        seat: computer.muster(referee.view(seat), referee.whim(seat))
        if referee.is_computer(seat)
        else _legal_muster(referee, seat)
        for seat in referee.position.in_play
    }
    for seat, muster in musters.items():
        referee.change_clan(seat, army=Army(muster.city, with_leader(muster.elements, muster.leader)))
        referee.change_secrets(seat, muster=None)
        set_kyoto_guard(referee, seat)
        elements = in_words(element.type for element in referee.army(seat).elements)
        referee.note("muster", seat, f"musters at {muster.city} with {elements}.")


def _legal_muster(referee: Referee, seat: int) -> Muster:
    """The house rules may have changed since the army was sealed."""
    usual = usual_muster(referee.board, seat)
    muster = referee.secrets[seat].muster or usual
    try:
        check_starting_army(muster.elements, referee.has_rule("one-skirmisher"))
    except Refused:
        return replace(usual, city=muster.city)
    return muster
