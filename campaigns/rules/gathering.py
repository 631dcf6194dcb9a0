"""From the invitation to the first turn: players take clans, and muster their armies in secret (R44, R46)."""

from dataclasses import dataclass, replace

from campaigns.rules import computer
from campaigns.rules.cities import hand_over, set_kyoto_guard
from campaigns.rules.context import CampaignContext
from campaigns.rules.elements import FIGURES, check_starting_army, element_list, with_leader
from campaigns.rules.map import Map
from campaigns.rules.position import Army, Clan, Position
from campaigns.rules.settings import Settings, check_settings
from campaigns.rules.state import Board, Muster, Secrets, State
from campaigns.rules.times import Times, check_times
from core.engine.game import Refused

LEAST_PLAYERS = 2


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
        raise Refused("campaign.not-a-clan-of-the-map", "clan")
    owners: dict[str, int | None] = dict.fromkeys(map.neighbours)
    owners |= {city: side for side, house in enumerate(map.houses) for city in house.cities}
    clans = tuple(Clan("player" if side == organiser else "open") for side in range(len(map.houses)))
    board = Board(name, map, settings, times, organiser, Position(owners, clans))
    return State(board, (Secrets(),) * len(clans))


def change_setup(context: CampaignContext, side: int, action: ChangeSetup) -> None:
    board = context.board
    check_settings(action.settings, board.map)
    if (action.name, action.settings) == (board.name, board.settings):
        return
    context.change(name=action.name, settings=action.settings)
    if "one-skirmisher" in set(action.settings.house_rules) - set(board.settings.house_rules):
        # Everyone, since asking only those whose armies break it would tell on them.
        context.change(ready=())
        context.log("campaign.organiser.changes-terms-and-limits", side)
    else:
        context.log("campaign.organiser.changes-terms", side)


def usual_muster(board: Board, side: int) -> Muster:
    return Muster(FIGURES.usual_army, FIGURES.usual_army[0], board.capital(side))


def seal_muster(context: CampaignContext, side: int, action: SealMuster) -> None:
    muster = replace(action.muster, city=context.board.map.spelled(action.muster.city))
    check_starting_army(muster.elements, context.board.has_rule("one-skirmisher"))
    if muster.leader not in muster.elements:
        raise Refused("campaign.leader-not-in-army", "leader", "R46")
    if context.position.owners.get(muster.city) != side:
        raise Refused("campaign.start-not-owned", "city", "R46")
    context.change_secrets(side, muster=muster)
    context.set_ready(side, True)


def begin(context: CampaignContext, side: int, action: Begin) -> None:
    if len(context.position.players) < LEAST_PLAYERS:
        raise Refused("campaign.too-few-players", least=LEAST_PLAYERS)
    context.log("campaign.organiser.begins", side)
    close_gathering(context)


def close_gathering(context: CampaignContext) -> None:
    unplayed, ready = context.board.settings.unplayed, context.board.ready
    for side, clan in enumerate(context.position.clans):
        if clan.control == "open":
            context.change_clan(side, control=unplayed)
            context.log(f"campaign.unplayed.{unplayed}", side)
            for city in context.position.cities_of(side) if unplayed == "neutral" else ():
                hand_over(context, city, None)
    context.begin_with_deadline("muster")
    context.change(ready=ready)


def reveal_armies(context: CampaignContext) -> None:
    musters = {
        side: computer.muster(context.view(side), context.hidden_random(side))
        if context.board.run_by_computer(side)
        else _legal_muster(context, side)
        for side in context.position.in_play
    }
    for side, muster in musters.items():
        context.change_clan(side, army=Army(muster.city, with_leader(muster.elements, muster.leader)))
        context.change_secrets(side, muster=None)
        set_kyoto_guard(context, side)
        elements = element_list(element.type for element in context.army(side).elements)
        context.log("campaign.muster", side, city=muster.city, elements=elements)


def _legal_muster(context: CampaignContext, side: int) -> Muster:
    """The sealed army, or the usual one if there is none or the house rules now forbid it."""
    usual = usual_muster(context.board, side)
    muster = context.secrets[side].muster or usual
    try:
        check_starting_army(muster.elements, context.board.has_rule("one-skirmisher"))
    except Refused:
        return replace(usual, city=muster.city)
    return muster
