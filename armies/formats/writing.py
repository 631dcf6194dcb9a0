"""Writing a list as text, Markdown, BBCode, CSV or JSON."""

import csv
import io
import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from armies.formats.decoding import LARGEST_FILE
from armies.formats.escaping import MENTION, UNSEEN, guarded, in_bbcode, in_markdown, quote
from armies.formats.facts import catalogue_mark
from armies.formats.json_list import Document
from armies.formats.list_file import Unreadable
from armies.formats.names import Vocabulary, is_nothing
from armies.formats.reading import read_list
from armies.formats.text_lines import Line, split_heading
from armies.rules.army import Army, Clan, General, Unit
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.points import stratagem_points, total_points, unit_points
from armies.rules.profiles import options_of
from core.engine.game import Refused


def _speller(catalogue: Catalogue, exact: bool = True) -> Callable[..., str]:
    """Gives a function that names a catalogue's entries. If `exact`, an id replaces an unclear name."""
    known = {what: Vocabulary(what, catalogue) for what in ("unit", "option", "faction", "stratagem")}

    def spelling(what: str, id: str) -> str:
        name = known[what].names[id]
        is_words = re.fullmatch(r"(?i)(?!o |other(?! house$))[^\W\d_]+(?:[ '’-](?!and\b)[^\W\d_]+)*", name)
        is_clear = is_words and Line(name).text == name and not (is_nothing(name) or split_heading(name)[0])
        return name if not exact or (is_clear and known[what].named(name) == id) else f"{{{id}}}"

    return lambda what, *ids: ", ".join(spelling(what, id) for id in ids)


def _naming(catalogue: Catalogue) -> str:
    return f"{catalogue.name} (version {catalogue.version}, {catalogue_mark(catalogue)})"


def _outline(army: Army, catalogue: Catalogue, exact: bool) -> list[list[str]]:
    """A list's lines, in blocks: its facts, each commander with his units, and its stratagems and total.

    `exact` lines read back unchanged. Others are for people, who should see compulsory options too (R2).
    """
    words = _speller(catalogue, exact)

    def line(unit: Unit) -> str:
        paid = () if exact else (option.id for option in options_of(unit, army, catalogue))
        taken = words("option", *dict.fromkeys((*unit.options, *paid)))
        name = unit.name and (quote(unit.name) if exact else f'"{unit.name}"')
        parts = unit.count > 1 and f"{unit.count}x", words("unit", unit.type), taken and f"({taken})", name
        return " ".join(part for part in parts if part) + f" - {unit_points(unit, army, catalogue)} pts"

    def named(heading: str, name: str, after: str = "", **read: Any) -> str:
        bare = f"{heading}: {name}" if name else heading
        misread = exact and name and (re.search(f"[{UNSEEN}]", name) or not _plainest(bare + after, **read))
        return f"{heading}: {quote(name)}" if misread else bare

    facts = [
        catalogue != standard_catalogue() and f"Catalogue: {_naming(catalogue)}",
        f"Faction: {words('faction', army.faction)}",
        army.house and named("House", army.house, house=army.house),
        army.limit is not None and f"Limit: {army.limit}",
        army.house_rules and f"House rules: {', '.join(army.house_rules)}",
    ]
    general = named("So-Taisho", army.general.name, " - 40 pts", general=General(army.general.name))
    blocks = [[fact for fact in facts if fact]]
    blocks.append([f"{general} - {catalogue.general_points} pts", *map(line, army.general.units)])
    for clan in army.clans:
        leader = named("Clan", clan.leader, " (rating 8) - 40 pts", clans=(Clan(1, clan.leader),))
        points = catalogue.leader_points[clan.rating]
        blocks.append([f"{leader} (rating {clan.rating}) - {points} pts", *map(line, clan.units)])
    bought = f"Stratagems: {words('stratagem', *army.stratagems)} - {stratagem_points(army, catalogue)} pts"
    total = f"Total: {total_points(army, catalogue)} pts"
    return [*blocks, [bought, total] if army.stratagems else [total]]


def write_text(army: Army, catalogue: Catalogue) -> str:
    facts, *commands, last = _outline(army, catalogue, exact=True)
    title = _plainest(army.name, f"Name: {army.name}", name=army.name) or f"Name: {quote(army.name)}"
    blocks = ["\n".join([title, *facts]), *map("\n  ".join, commands), "\n".join(last)]
    if notes := army.notes:
        barred = "Notes:" + "".join(f"\n  | {line}" if line else "\n  |" for line in notes.split("\n"))
        ways = (barred,) if "\n" in notes else (f"Notes: {notes}", barred)
        blocks.append(_plainest(*ways, notes=notes) or f"Notes: {quote(notes)}")
    return "\n\n".join(blocks) + "\n"


def _plainest(*ways: str, **values: Any) -> str | None:
    """The first way of writing some values that the reader does not take for points, bullets or headings."""
    around = "{}\nFaction: Oda" if "name" in values else "Name: -\nFaction: Oda\n{}"
    for way in ways:
        with suppress(Unreadable):
            read = read_list(around.format(way).encode())
            is_same = read.army == replace(Army("-", "oda"), **values)
            if is_same and not (read.remarks or read.recomputed or re.search(MENTION, way)):
                return way
    return None


def write_markdown(army: Army, catalogue: Catalogue) -> str:
    facts, *commands, last = ([*map(in_markdown, each)] for each in _outline(army, catalogue, exact=False))
    # Two spaces end a line without ending its paragraph.
    blocks = [f"# {in_markdown(army.name)}", "  \n".join(facts)]
    for commander, *units in commands:
        blocks += [f"**{commander}**", "\n".join(f"- {unit}" for unit in units)]
    blocks += [*last[:-1], f"**{last[-1]}**"]
    if army.notes:
        blocks.append("  \n".join(["Notes:", *map(in_markdown, army.notes.splitlines())]))
    return "\n\n".join(filter(None, blocks)) + "\n"


def write_bbcode(army: Army, catalogue: Catalogue) -> str:
    facts, *commands, last = ([*map(in_bbcode, each)] for each in _outline(army, catalogue, exact=False))
    blocks = [[f"[b][u]{in_bbcode(army.name)}[/u][/b]", *facts]]
    for commander, *units in commands:
        listed = ["[list]", *(f"[*]{unit}" for unit in units), "[/list]"] if units else []
        blocks.append([f"[b]{commander}[/b]", *listed])
    blocks.append([*last[:-1], f"[b]{last[-1]}[/b]"])
    if army.notes:
        blocks.append(["Notes:", *map(in_bbcode, army.notes.splitlines())])
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def write_csv(army: Army, catalogue: Catalogue) -> str:
    written, words = io.StringIO(), _speller(catalogue)
    table = csv.writer(written)

    def row(kind: str, *cells: str | int, points: int | str = "") -> None:
        values = (guarded(each) if isinstance(each, str) else each for each in cells)
        table.writerow([kind, *values, *[""] * (5 - len(cells)), points])

    def units(units: tuple[Unit, ...]) -> None:
        for unit in units:
            taken, points = words("option", *unit.options), unit_points(unit, army, catalogue)
            row("Unit", words("unit", unit.type), "", unit.count, taken, unit.name, points=points)

    table.writerow(["Kind", "Entry", "Rating", "Count", "Options", "Unit name", "Points"])
    row("List", army.name)
    if catalogue != standard_catalogue():
        row("Catalogue", _naming(catalogue))
    row("Faction", words("faction", army.faction))
    if army.house:
        row("House", army.house)
    row("Limit", "none" if army.limit is None else army.limit)
    for rule in army.house_rules:
        row("House rule", rule)
    row("So-Taisho", army.general.name, points=catalogue.general_points)
    units(army.general.units)
    for clan in army.clans:
        row("Clan", clan.leader, clan.rating, points=catalogue.leader_points[clan.rating])
        units(clan.units)
    for id in army.stratagems:
        row("Stratagem", words("stratagem", id), "", 1, points=catalogue.stratagem[id].points)
    row("Total", points=total_points(army, catalogue))
    for line in army.notes.split("\n") if army.notes else ():
        row("Note", line)
    return written.getvalue()


def write_json(army: Army, catalogue: Catalogue) -> bytes:
    data = _json(army, catalogue, indent=2) + b"\n"
    # Indentation must not be what keeps a list from being read again.
    return data if len(data) <= LARGEST_FILE else _json(army, catalogue)


def check_fits(army: Army, catalogue: Catalogue, before: Army | None = None) -> None:
    """Refuses a list whose backup could not be read again, unless it is no larger than `before`."""
    size = len(_json(army, catalogue))
    if size > LARGEST_FILE and not (before and size <= len(_json(before, catalogue))):
        raise Refused("list.too-large-as-json")


def _json(army: Army, catalogue: Catalogue, indent: int | None = None) -> bytes:
    club = catalogue != standard_catalogue() and catalogue.model_dump(mode="json", exclude_defaults=True)
    values = vars(army) | {"format": "sengoku-army/1", "catalogue": club}
    seldom = ("house", "house_rules", "notes", "catalogue")
    document = {key: values[key] for key in Document.model_fields if values[key] or key not in seldom}
    gaps = None if indent else (",", ":")
    return json.dumps(document, default=_part, ensure_ascii=False, indent=indent, separators=gaps).encode()


def _part(part: General | Clan | Unit) -> dict[str, object]:
    """Leaves out the id, and what a unit has by default."""
    left_out = ("", (), 1) if isinstance(part, Unit) else ()
    return {key: value for key, value in vars(part).items() if key != "id" and value not in left_out}


FORMATS: dict[str, Callable[[Army, Catalogue], str]] = {
    "text": write_text,
    "markdown": write_markdown,
    "bbcode": write_bbcode,
    "csv": write_csv,
    "json": lambda army, catalogue: write_json(army, catalogue).decode(),
}
