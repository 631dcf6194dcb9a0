"""A battle's page: what hangs on the battle, how its dice fell, and what came of it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import fights
from campaigns.models import Fight
from campaigns.presenters.page import CampaignPage
from campaigns.presenters.status import battle_status, battle_task
from campaigns.rules import reports
from campaigns.rules.battles import table_feet
from campaigns.rules.forecast import Forecast, forecast
from campaigns.rules.leaders import HOUSE_FALLS
from campaigns.rules.sieges import surrenders_in
from campaigns.rules.state import Battle, Board
from campaigns.rules.times import turn_name
from core.engine.log import Line
from core.text.messages import listed

ROUNDS = ("round", "flight")
AFTERMATH = (
    *("result", "heir", "no-heir", "back-inside", "retreat", "destroyed"),
    *("city", "spoils", "siege", "capital", "out"),
)


def battle_context(
    page: CampaignPage, serial: int, battles: Sequence[Battle], battle: Battle
) -> dict[str, Any]:
    """What the page shows of one of the `battles` of the turn `serial`."""
    board, side = page.board, page.side
    live = serial == board.serial and battle in board.battles and not battle.applied
    unsettled = live and not battle.outcome
    yours = unsettled and side in reports.awaited(board, battle)
    return {
        "tab": "map" if live else "chronicle",
        "serial": serial,
        "turn": turn_name(serial),
        "battle": battle,
        "status": battle_status(board, battle),
        "task": yours and not board.paused and battle_task(battle),
        "feet": table_feet(board, battle),
        "stakes": unsettled and stakes(board, battle),
        "reports": [report and reports.describe(board, battle, report) for report in battle.reports],
        "limits": fights.limits(board, battle),
        "against_computer": any(map(board.run_by_computer, battle.sides)),
        "left_to_dice": not battle.outcome and reports.left_to_dice(board, battle),
        "aftermath": battle.applied and aftermath(battles, battle, page.read_log(serial, serial, AFTERMATH)),
        "rounds": battle.by_dice and _rounds(board, battle, page.read_log(serial, serial, ROUNDS)),
        "pregame": _pregame_url(page, serial, battle),
        "can_fight": live and side is not None and fights.can_open(board, battle, side),
    }


def _pregame_url(page: CampaignPage, serial: int, battle: Battle) -> str | None:
    """The two who play the battle's pregame get their own page, and the rest the spectators' link."""
    found = Fight.objects.filter(campaign=page.game.pk, serial=serial, number=battle.number)
    if not (fight := found.filter(pregame__abandoned_by=None).select_related("pregame").first()):
        return None
    if page.player and fight.pregame.seats.filter(player=page.player).exists():
        return reverse("pregame:game", args=[fight.pregame_id])
    return reverse("pregame:watch", args=[fight.pregame.spectator_key])


def stakes(board: Board, battle: Battle) -> list[str]:
    """What each result would bring about, as the map stands now."""
    found = []
    for side in battle.sides:
        names = {"clan": board.clan_name(side), "result": _result(board, battle, battle.enemy_of(side))}
        found.append(_("If %(clan)s loses, %(result)s.") % names)
    found.append(_("In a draw, %(result)s.") % {"result": _result(board, battle, None)})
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
    }
    return _("; ").join(each % names for each in _consequences(board, battle.city, then, winner is None))


def _consequences(board: Board, city: str, then: Forecast, draw: bool) -> Iterator[str]:
    """Each consequence as a clause. After "If Oda loses" the clan is "it", while a draw must name it."""
    if then.out:
        yield _("it is out of the campaign, and %(other)s gains all its cities and a third of its survivors")
        return
    if then.back_inside and draw:
        yield _("the army of %(clan)s goes back inside %(city)s")
    elif then.back_inside:
        yield _("its army goes back inside %(city)s")
    elif then.retreats:
        yield _("%(clan)s retreats to %(retreats)s") if draw else _("it retreats to %(retreats)s")
    elif draw:
        yield _("the army of %(clan)s has nowhere to retreat, and is destroyed")
    else:
        yield _("its army has nowhere to retreat, and is destroyed")
    if then.taken:
        capital = city == board.capital(then.leaving)
        yield _("%(other)s takes the capital, %(city)s") if capital else _("%(other)s takes %(city)s")
    surrenders = city == board.map.kyoto and surrenders_in(then.siege_turns, board.serial) == 0
    if then.fights_on:
        yield _("%(other)s fights the next army there")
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
