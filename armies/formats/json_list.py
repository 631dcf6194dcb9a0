"""Reading and writing `sengoku-army/1`."""

import itertools
import json
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from armies.formats import json_syntax
from armies.formats.decoding import LARGEST_FILE, TOO_LARGE
from armies.formats.json_schema import FORMAT, Document, UnitPart, explain
from armies.formats.json_syntax import Path
from armies.formats.list_file import ListFile, Unreadable
from armies.formats.names import Vocabulary, bad_rating, unknown
from armies.rules.army import Army, Clan, General, Unit, default_name
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.limits import check_size
from core.engine.game import Refused


def read_json(text: str) -> ListFile:
    try:
        document = Document.model_validate_json(json.dumps(json_syntax.parse(text)), strict=True)
    except ValidationError as invalid:
        # A wrong format explains all else, and a misspelt key explains the one that is missing.
        error = min(
            invalid.errors(), key=lambda each: (each["loc"] != ("format",), each["type"] == "missing")
        )
        raise Unreadable(explain(error), json_syntax.line_of(text, error["loc"])) from None
    ids, catalogue = itertools.count(1), document.catalogue or standard_catalogue()
    for reason, path in _faults(document, catalogue):
        raise Unreadable(reason, json_syntax.line_of(text, path))

    def units(parts: Sequence[UnitPart]) -> tuple[Unit, ...]:
        return tuple(Unit(next(ids), **dict(part)) for part in parts)

    army = Army(
        **document.model_dump(exclude={"format", "catalogue", "name", "general", "clans"}),
        name=document.name if document.name.strip() else default_name(document.faction, catalogue),
        general=General(document.general.name, units(document.general.units)),
        clans=tuple(Clan(next(ids), each.leader, each.rating, units(each.units)) for each in document.clans),
    )
    check_size(army)
    return ListFile(army, catalogue)


def _faults(document: Document, catalogue: Catalogue) -> Iterator[tuple[str, Path]]:
    """What the shape alone does not show: an id or a rating that the catalogue lacks."""
    ids: dict[Path, tuple[str, str]] = {("faction",): ("faction", document.faction)}
    ids |= {("stratagems", at): ("stratagem", id) for at, id in enumerate(document.stratagems)}
    commands: dict[Path, Sequence[UnitPart]] = {("general",): document.general.units}
    for at, clan in enumerate(document.clans):
        commands["clans", at] = clan.units
        if clan.rating not in catalogue.leader_points:
            yield bad_rating(catalogue), ("clans", at, "rating")
    for path, units in commands.items():
        for at, unit in enumerate(units):
            ids[*path, "units", at, "type"] = "unit", unit.type
            ids |= {(*path, "units", at, "options", n): ("option", id) for n, id in enumerate(unit.options)}
    for path, (what, id) in ids.items():
        if id not in getattr(catalogue, what):
            yield unknown(what, id, [*Vocabulary(what, catalogue).near(id)]), path


def write_json(army: Army, catalogue: Catalogue) -> bytes:
    document = _document(army, catalogue)
    data = json.dumps(document, ensure_ascii=False, indent=2).encode() + b"\n"
    # Indentation must not be what keeps a list from being read again.
    return data if len(data) <= LARGEST_FILE else _compact(document)


def check_fits(army: Army, catalogue: Catalogue, before: Army | None = None) -> None:
    """Refuses a list whose backup could not be read again, unless it is no larger than `before`."""
    size = len(_compact(_document(army, catalogue)))
    if size > LARGEST_FILE and not (before and size <= len(_compact(_document(before, catalogue)))):
        raise Refused(f"{TOO_LARGE} As JSON this one would be larger, so shorten its names or notes.")


def _compact(document: dict[str, Any]) -> bytes:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()


def _document(army: Army, catalogue: Catalogue) -> dict[str, Any]:
    document: dict[str, Any] = {"format": FORMAT, "name": army.name, "faction": army.faction}
    document |= _given(house=army.house)
    document |= {
        "limit": army.limit,
        "general": {"name": army.general.name, "units": _written(army.general.units)},
        "clans": [
            {"leader": clan.leader, "rating": clan.rating, "units": _written(clan.units)}
            for clan in army.clans
        ],
        "stratagems": army.stratagems,
    }
    document |= _given(house_rules=army.house_rules, notes=army.notes)
    if catalogue != standard_catalogue():
        document["catalogue"] = catalogue.model_dump(mode="json", exclude_defaults=True)
    return document


def _written(units: Sequence[Unit]) -> list[dict[str, Any]]:
    return [
        {"type": unit.type}
        | _given(count=unit.count > 1 and unit.count, options=unit.options, name=unit.name)
        for unit in units
    ]


def _given(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}
