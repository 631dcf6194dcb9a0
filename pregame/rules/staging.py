"""Sets a pregame in a scenario: its terms, its fixed ground, and its sides' armies (R125, R126)."""

from dataclasses import replace

from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from core.engine.game import Refused
from core.text.messages import Message
from pregame.rules.scenario import Role, Scenario
from pregame.rules.shapes import Table, footprint
from pregame.rules.state import Board, Piece
from pregame.rules.terms import LIMITS, Terms

LIMIT_STEP = 10


def staged(terms: Terms, scenario: Scenario | None, by_strength: bool = True) -> Terms:
    """`by_strength` sets the opponent's limit from the host's. The open battle sets nothing."""
    table = Table(terms.table.width, terms.table.depth)
    if not (scenario and scenario.sides):
        return replace(terms, scenario=None, table=table)
    table = replace(table, zone_depths=scenario.zone_depths(table))
    limits = (terms.limits[0], other_limit(scenario, terms.limits[0])) if by_strength else terms.limits
    return replace(terms, scenario=scenario, table=table, limits=limits)


def other_limit(scenario: Scenario | None, limit: int) -> int:
    """The opponent's limit that goes with the host's."""
    if not scenario:
        return limit
    host, guest = scenario.sides
    steps = round(limit * guest.strength / host.strength / LIMIT_STEP)
    return min(max(steps, 1) * LIMIT_STEP, LIMITS[-1])


def opening_board(terms: Terms, catalogue: Catalogue) -> Board:
    """Each fixed piece counts as belonging to the side in whose half it lies."""
    if not (scenario := terms.scenario):
        return Board(terms, catalogue)
    for role in scenario.sides:
        if not any(faction in catalogue.faction for faction in role.factions):
            raise Refused("pregame.scenario.lacks-faction", "scenario", side=role.name, title=scenario.title)
    pieces: list[Piece] = []
    for feature, shape in zip(scenario.ground, scenario.shapes(terms.table), strict=True):
        owner = int(footprint(shape).centroid.y > terms.table.depth / 2)
        pieces.append(Piece(len(pieces) + 1, owner, feature.kind, 0, "standing", final=shape))
    return Board(terms, catalogue, pieces=tuple(pieces))


def wrong_faction(board: Board, side: int, faction: str) -> Message | None:
    if not (scenario := board.terms.scenario) or faction in scenario.sides[side].factions:
        return None
    role, known = scenario.sides[side], board.catalogue.faction
    names = tuple(known[id].name for id in role.factions if id in known)
    return Message("pregame.scenario.wrong-faction", title=scenario.title, factions=names)


def in_role(army: Army, role: Role) -> Army:
    """A ready army under the commanders who were there, as far as their names go."""
    if army.faction != role.factions[0]:
        return army
    others = (clan.leader for clan in army.clans if clan.leader not in (role.general, *role.leaders))
    clans = zip(army.clans, (*role.leaders, *others), strict=False)
    return replace(
        army,
        name=role.name,
        house=role.house or army.house,
        general=replace(army.general, name=role.general or army.general.name),
        clans=(named := tuple(replace(clan, leader=name) for clan, name in clans)) + army.clans[len(named) :],
    )
