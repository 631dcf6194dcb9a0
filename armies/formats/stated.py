"""Points that a list states, beside what they really come to."""

from collections.abc import Iterator
from dataclasses import dataclass

from armies.formats.list_file import ListFile, Remark, Subject
from armies.rules import points
from armies.rules.army import GENERAL, clan_label
from core.text.messages import Message, Value

# Each part's name, the figures that are right for it, and the likely mistakes in adding it up.
Prices = dict[Subject, tuple[Value, list[int], list[int]]]


@dataclass(frozen=True)
class Stated:
    line: int
    subject: Subject
    points: float
    # A total is the list's, or else that of the command or unit above it, which is then its subject.
    is_total: bool = False


def corrections(stated: list[Stated], file: ListFile) -> Iterator[Remark]:
    """A remark for each figure that is wrong however it was meant: for one or for all, led or alone."""
    prices, total = _prices(file), points.total_points(file.army, file.catalogue)
    wrong = [each for each in stated if each.points not in prices.get(each.subject, ("", []))[1]]
    # By how much each line may be out: first as it is stated, then by all of it, by one unit or by an option.
    slips = [(each.line, prices[each.subject][1][0] - each.points) for each in wrong if not each.is_total]
    slips += [(line, slip) for subject, line in reversed(file.lines.items()) for slip in prices[subject][2]]
    for each in wrong:
        if not each.is_total:
            name, (right, *_), _ = prices[each.subject]
            yield Remark(each.line, Message("list.wrong-price", name=name, points=right, stated=each.points))
    totals = [each for each in wrong if each.is_total and each.points != total]
    for each in totals if not file.unanswered else ():
        yield Remark(each.line, Message("list.wrong-total", points=total, stated=each.points))
    for each in totals[-1:]:
        off = total - each.points
        unread = [q.line for q in file.questions if off < 0 and q.answer in (None, "note", "out")]
        why = Message("list.total-under" if off > 0 else "list.total-over", stated=each.points, gap=abs(off))
        for line in (unread or [line for line, slip in slips if slip == off and not file.unanswered])[:1]:
            yield Remark(line, why)


def _prices(file: ListFile) -> Prices:
    army, catalogue = file.army, file.catalogue
    own, whole = catalogue.general_points, points.general_points(army, catalogue)
    found: Prices = {GENERAL: (Message("list.general"), [own, whole], [own])}
    for clan in army.clans:
        own, whole = catalogue.leader_points[clan.rating], points.clan_points(clan, army, catalogue)
        slips = [own - other for other in (0, *catalogue.leader_points.values())]
        found[clan.id] = clan_label(army, clan), [own, whole, whole - own], slips
    for unit in army.units:
        type, n, each = catalogue.unit[unit.type], unit.count, points.points_each(unit, army, catalogue)
        slips = [n * each, (n - 1) * each, each, -each, n * (each - type.points)]
        # The options may be priced apart, on this line or below it.
        figures = [n * each, each, n * type.points, type.points]
        found[unit.id] = f"{n}x {type.name}" if n > 1 else type.name, figures, slips
    for entry in catalogue.stratagems:
        own, bought = entry.points, points.stratagem_points(army, catalogue)
        found[entry.id] = entry.name, [own, own * army.stratagems.count(entry.id), bought], [own, bought]
    return found
