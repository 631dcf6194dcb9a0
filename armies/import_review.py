"""What the import page shows of a list: its questions, and each line as it was read."""

from django.utils.translation import gettext as _

from armies.formats import ListFile
from armies.formats.battlescribe.meanings import UNLIKELY
from armies.formats.draft import SET_ASIDE
from armies.rules import points
from armies.rules.army import GENERAL, HOUSE_RULES, Unit, clan_label, faction_name
from armies.rules.catalogue import standard_catalogue
from armies.rules.profiles import options_of
from armies.rules.restrictions import judge
from core.text.messages import Message


def review_of(read: ListFile) -> dict[str, object]:
    army, catalogue, waiting = read.army, read.catalogue, list(read.recomputed)

    def beside(line: int | None) -> list[Message]:
        """Takes the remarks on a line's points out of `waiting`, so that each is shown once."""
        found = [each.message for each in waiting if each.line == line]
        waiting[:] = [each for each in waiting if each.line != line]
        return found

    unread = [each for each in read.questions if each.answer in SET_ASIDE]
    asked: dict[str, object] = {
        "read": read,
        "unlikely": f"as-{UNLIKELY}",
        "asked": [(each, beside(each.line)) for each in read.unanswered],
        "answered": [
            (each, each.choices[each.answer], beside(each.line) if each in unread else [])
            for each in read.questions
            if each.answer
        ],
    }
    if not army.faction:
        return asked

    def lines(units: tuple[Unit, ...]) -> list[dict[str, object]]:
        return [
            {
                "unit": unit,
                "type": catalogue.unit[unit.type].name,
                "options": [option.name for option in options_of(unit, army, catalogue)],
                "points": points.unit_points(unit, army, catalogue),
                "beside": beside(read.lines.get(unit.id)),
            }
            for unit in units
        ]

    commands: list[dict[str, object]] = [
        {
            "name": army.general.name or _("The general"),
            "commander": _("So-Taisho"),
            "own_points": catalogue.general_points,
            "points": points.general_points(army, catalogue),
            "beside": beside(read.lines.get(GENERAL)),
            "lines": lines(army.general.units),
        }
    ]
    commands += [
        {
            "name": clan_label(army, clan),
            "commander": _("Clan leader, rating %(rating)s") % {"rating": clan.rating},
            "own_points": catalogue.leader_points[clan.rating],
            "points": points.clan_points(clan, army, catalogue),
            "beside": beside(read.lines.get(clan.id)),
            "lines": lines(clan.units),
        }
        for clan in army.clans
    ]
    return asked | {
        "faction": faction_name(army, catalogue),
        "verdict": judge(army, catalogue),
        "commands": commands,
        "stratagems": [(catalogue.stratagem[id], beside(read.lines.get(id))) for id in army.stratagems],
        "stratagem_points": points.stratagem_points(army, catalogue),
        "house_rules": [HOUSE_RULES[id][1] for id in army.house_rules],
        "club": catalogue != standard_catalogue(),
        "recomputed": waiting,
    }
