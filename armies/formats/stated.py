"""Points that a list states, beside what they really come to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from armies.rules import points
from armies.rules.army import GENERAL, Army, clan_name
from armies.rules.catalogue import Catalogue

# A unit's or clan's id, `GENERAL`, a stratagem's id, or "total".
Subject = int | str


@dataclass(frozen=True)
class Stated:
    line: int
    subject: Subject
    points: int


def corrections(stated: Iterable[Stated], army: Army, catalogue: Catalogue) -> Iterator[str]:
    """A sentence for each figure that is wrong however it was meant: for one or for all, led or alone."""
    commands = [points.general_points(army, catalogue)]
    right: dict[Subject, tuple[str, list[int]]] = {
        GENERAL: ("The So-Taisho", [catalogue.general_points, *commands])
    }
    for clan in army.clans:
        leader, whole = catalogue.leader_points[clan.rating], points.clan_points(clan, army, catalogue)
        right[clan.id] = clan_name(army, clan), [leader, whole]
        commands += [whole, whole - leader]
    for unit in army.units:
        each = points.points_each(unit, army, catalogue)
        count = f"{unit.count}x " if unit.count > 1 else ""
        right[unit.id] = count + catalogue.unit[unit.type].name, [unit.count * each, each]
    bought = points.stratagem_points(army, catalogue)
    for entry in catalogue.stratagems:
        right[entry.id] = entry.name, [entry.points, entry.points * army.stratagems.count(entry.id), bought]
    # "Total" may close a clan as well as the list.
    right["total"] = "The total", [points.total_points(army, catalogue), *commands, bought]
    for figure in stated:
        what, figures = right[figure.subject]
        if figure.points not in figures:
            yield f"Line {figure.line}: {what} comes to {figures[0]} points, not {figure.points}."
