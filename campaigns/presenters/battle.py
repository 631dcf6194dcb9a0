"""A battle's page: what hangs on the battle, how its dice fell, and what came of it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns import fights
from campaigns.models import Fight
from campaigns.presenters.page import CampaignPage
from campaigns.presenters.raids import earnings, raid_stakes, status
from campaigns.presenters.status import battle_task
from campaigns.rules import contingents, reports
from campaigns.rules.battles import table_feet
from campaigns.rules.forecast import Forecast, forecast
from campaigns.rules.leaders import DISPUTE_COSTS, HOUSE_FALLS
from campaigns.rules.sieges import surrenders_in
from campaigns.rules.state import Battle, Board
from campaigns.rules.times import turn_name
from core.engine.log import Line
from core.text.messages import Message, listed

ROUNDS = ("round", "flight")
AFTERMATH = (
    *("result", "heir", "no-heir", "back-inside", "retreat", "destroyed"),
    *("city", "spoils", "siege", "capital", "out", "vassal", "revolt", "rally"),
)


def battle_context(
    page: CampaignPage, serial: int, battles: Sequence[Battle], battle: Battle
) -> dict[str, Any]:
    """What the page shows of one of the `battles` of the turn `serial`, or of a raid agreed in it."""
    board, side = page.board, page.side
    live = not battle.applied and battle in (*board.battles, *board.raids)
    unsettled = live and not battle.outcome
    yours = unsettled and not page.is_away and side in reports.awaited(board, battle)
    pregame, has_seat = _pregame_url(page, serial, battle)
    return {
        "tab": "map" if live else "chronicle",
        "serial": serial,
        "turn": turn_name(serial),
        "battle": battle,
        "status": status(board, battle),
        "task": yours and not board.paused and _task(battle),
        "own_armies": [contingents.own_army(battle, index) for index in (0, 1)],
        "feet": table_feet(board, battle),
        "reports": [report and reports.describe(board, battle, report) for report in battle.reports],
        "limits": fights.limits(board, battle),
        "against_computer": any(map(board.run_by_computer, battle.sides)),
        "left_to_dice": not battle.outcome and reports.left_to_dice(board, battle),
        "pregame": pregame,
        "has_seat": has_seat,
        "helps": live and side is not None and bool(contingents.sent_by(battle, side)),
        "can_fight": live and side is not None and fights.can_open(board, battle, side),
    } | (_of_a_raid(page, serial, battle) if battle.is_raid else _of_a_battle(page, serial, battles, battle))


def _task(battle: Battle) -> Message:
    if battle.is_raid and battle.status == "open":
        return Message("campaign.raid.your-move.open", city=battle.city)
    return battle_task(battle)


def _of_a_battle(
    page: CampaignPage, serial: int, battles: Sequence[Battle], battle: Battle
) -> dict[str, Any]:
    board = page.board
    return {
        "stakes": not battle.outcome and [*stakes(board, battle), *_of_contingents(board, battle)],
        "aftermath": battle.applied and aftermath(battles, battle, page.read_log(serial, serial, AFTERMATH)),
        "rounds": battle.by_dice and _rounds(board, battle, page.read_log(serial, serial, ROUNDS)),
    }


def _of_a_raid(page: CampaignPage, serial: int, raid: Battle) -> dict[str, Any]:
    """A raid may have been settled, and paid, in any later turn."""
    board = page.board
    kinds = ["raid-round"] * raid.by_dice + ["raid", "honour"] * raid.applied
    lines = page.read_log(serial, board.serial, kinds) if kinds else []
    ours = [line for line in lines if line.message.params.get("raid") == raid.number]
    return {
        "stakes": not raid.outcome and raid_stakes(board, raid),
        "earnings": raid.outcome and not raid.applied and earnings(board, raid),
        "aftermath": [line for line in ours if line.kind != "raid-round"],
        "rounds": [line for line in ours if line.kind == "raid-round"],
    }


def _of_contingents(board: Board, battle: Battle) -> Iterator[Message]:
    name = board.clan_name
    for each in battle.contingents:
        share = {"part": len(each.elements), "whole": len(battle.armies[battle.sides.index(each.helps)])}
        yield Message("campaign.contingent.stake", clan=name(each.clan), host=name(each.helps), **share)
    for host in battle.sides:
        able = (side for side in board.people if contingents.would_help(board, battle, side) == host)
        if clans := tuple(name(side) for side in able if side not in battle.parties):
            yield Message("campaign.contingent.awaited", clans=clans, host=name(host))


def _pregame_url(page: CampaignPage, serial: int, battle: Battle) -> tuple[str | None, bool]:
    """Those who play the battle's pregame get their own page and True, and the rest the spectators' link."""
    found = Fight.objects.filter(campaign=page.game.pk, serial=serial, number=battle.number)
    if not (fight := found.filter(pregame__abandoned_by=None).select_related("pregame").first()):
        return None, False
    if page.player and fight.pregame.seats.filter(player=page.player).exists():
        return reverse("pregame:game", args=[fight.pregame_id]), True
    return reverse("pregame:watch", args=[fight.pregame.spectator_key]), False


def stakes(board: Board, battle: Battle) -> list[str]:
    """What each result would bring about, as the map stands now."""
    found = []
    for side in battle.sides:
        names = {"clan": board.clan_name(side), "result": _result(board, battle, battle.enemy_of(side))}
        found.append(_("If %(clan)s loses, %(result)s.") % names)
    found.append(_("In a draw, %(result)s.") % {"result": _result(board, battle, None)})
    if board.has_rule("disputed-succession"):
        death = _("If a leader dies, a %(roll)d halts his army next turn and costs %(honour)d honour.")
        found.append(death % {"roll": HOUSE_FALLS, "honour": DISPUTE_COSTS})
    else:
        found.append(_("If a leader dies, his clan is out on a roll of %d.") % HOUSE_FALLS)
    if any(each.city != battle.city for each in board.battles):
        found.append(_("The turn's other battles may yet open or close a retreat."))
    return found


def _result(board: Board, battle: Battle, winner: int | None) -> str:
    then = forecast(board, battle, winner)
    names = {
        "clan": board.clan_name(then.leaving),
        "other": board.clan_name(battle.enemy_of(then.leaving)),
        "city": battle.city,
        "retreats": listed(then.retreats, "or"),
        "refuge": then.rallies_at,
        "lord": None if then.lord is None else board.clan_name(then.lord),
        "freed": listed(map(board.clan_name, then.freed)),
    }
    return _("; ").join(each % names for each in _consequences(board, battle.city, then, winner is None))


def _consequences(board: Board, city: str, then: Forecast, draw: bool) -> Iterator[str]:
    """Each consequence as a clause. After "If Oda loses" the clan is "it", while a draw must name it."""
    if then.out:
        yield _("it is out of the campaign, and %(other)s gains all its cities and a third of its survivors")
        return
    if then.lord is not None:
        yield _("it becomes the vassal of %(lord)s")
        yield _("%(other)s gains a third of its survivors, and one city that is no capital if it has any")
    if then.freed:
        yield ngettext("%(freed)s goes free", "%(freed)s go free", len(then.freed))
    if then.back_inside and draw:
        yield _("the army of %(clan)s goes back inside %(city)s")
    elif then.back_inside:
        yield _("its army goes back inside %(city)s")
    elif then.retreats:
        yield _("%(clan)s retreats to %(retreats)s") if draw else _("it retreats to %(retreats)s")
    elif then.rallies_at and draw:
        yield _("the army of %(clan)s has nowhere to retreat, loses a third, and rallies at %(refuge)s")
    elif then.rallies_at:
        yield _("its army has nowhere to retreat, loses a third, and rallies at %(refuge)s")
    elif draw:
        yield _("the army of %(clan)s has nowhere to retreat, and is destroyed")
    else:
        yield _("its army has nowhere to retreat, and is destroyed")
    if city in then.taken:
        capital = city == board.capital(then.leaving)
        yield _("%(other)s takes the capital, %(city)s") if capital else _("%(other)s takes %(city)s")
    surrenders = city == board.map.kyoto and surrenders_in(then.siege_turns, board.serial) == 0
    if then.fights_on:
        yield _("%(other)s fights the next army there")
    elif surrenders and then.back_inside and then.rallies_at:
        yield _("%(city)s surrenders, and the army inside loses a third and rallies at %(refuge)s")
    elif surrenders and then.back_inside:
        yield _("%(city)s surrenders, and the army inside is destroyed")
    elif surrenders:
        yield _("%(city)s surrenders")
    elif then.siege_turns:
        yield _("the siege goes on") if then.back_inside else _("%(other)s besieges %(city)s")


def _rounds(board: Board, battle: Battle, lines: Iterable[Line]) -> list[Line]:
    """Picks one battle's dice out of a turn's ROUNDS. A city may see several battles in a turn."""
    wanted = (battle.city, *map(board.clan_name, battle.sides))
    found, ours = [], False
    for line in lines:
        # The beaten leader's flight follows his last round.
        if line.kind == "round":
            ours = tuple(map(line.message.params.get, ("city", "first", "second"))) == wanted
        if ours:
            found.append(line)
    return found


def aftermath(battles: Sequence[Battle], battle: Battle, lines: Iterable[Line]) -> list[Line]:
    """Picks out of a turn's AFTERMATH what befell each side from this result until its next."""
    results = iter(battles)  # They are applied, and so logged, in order.
    following: set[int] = set()
    found = []
    for line in lines:
        if line.kind == "result":
            fought = next(results)
            following = set(fought.sides) if fought == battle else following - set(fought.sides)
        elif line.side in following:
            found.append(line)
    return found
