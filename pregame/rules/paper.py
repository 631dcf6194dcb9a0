"""A quick muster: an army whose list is on paper has clans here, and no units (R10b)."""

from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from armies.rules.limits import MOST_CLANS, MOST_STRATAGEMS, TOO_MANY_CLANS, TOO_MANY_STRATAGEMS, name_fault
from armies.rules.restrictions import judge
from core.engine.game import Refused
from pregame.rules.state import Board


def check(army: Army, board: Board) -> None:
    if board.terms.occasion:
        raise Refused("pregame.needs-full-list", "army", "R10b")
    check_list(army, board.catalogue)


def check_list(army: Army, catalogue: Catalogue) -> None:
    """Checks all that can be judged without the units. The rest is on the player's honour."""
    if army.units:
        raise Refused("pregame.paper-has-units", "army")
    if army.faction not in catalogue.faction:
        raise Refused("pregame.no-such-faction", "faction")
    if fault := name_fault(army.general.name):
        raise Refused(fault, "general")
    if not army.clans:
        raise Refused("pregame.no-clans", "clans")
    if len(army.clans) > MOST_CLANS:
        raise Refused(TOO_MANY_CLANS, "clans")
    for clan in army.clans:
        if fault := name_fault(clan.leader):
            raise Refused(fault, "clans")
        if clan.rating not in catalogue.leader_points:
            ratings = tuple(sorted(catalogue.leader_points))
            raise Refused(
                "pregame.bad-rating", "clans", ratings=ratings, leader=clan.leader, rating=clan.rating
            )
    if len(army.stratagems) > MOST_STRATAGEMS:
        raise Refused(TOO_MANY_STRATAGEMS, "stratagem0")
    if any(id not in catalogue.stratagem for id in army.stratagems):
        raise Refused("pregame.no-such-stratagem", "stratagem0")
    for violation in judge(army, catalogue).violations:
        if violation.part == "stratagems":
            raise Refused(violation.message, "stratagem0")
