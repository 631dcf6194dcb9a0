"""The shape of a `sengoku-army/1` document, and reading one."""

import itertools
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, ValidationError, WithJsonSchema

from armies.formats.draft import checked
from armies.formats.json_syntax import line_of, parse, value_fault
from armies.formats.kinds import check_kind
from armies.formats.list_file import ListFile, Unreadable, quoted
from armies.formats.names import Vocabulary, near, unknown
from armies.rules import limits
from armies.rules.army import Army, Clan, General, HouseRule, Unit, default_name
from armies.rules.catalogue import Catalogue, standard_catalogue
from core.text.messages import Message


def _once(ids: tuple[str, ...]) -> tuple[str, ...]:
    if repeated := [id for id, times in Counter(ids).items() if times > 1]:
        raise Unreadable("list.taken-twice", name=quoted(repeated[0]))
    return ids


# What the reader refuses in words of its own is only described to the schema.
_NAME = {"type": "string", "maxLength": limits.LONGEST_NAME, "pattern": r"^[^\u0000-\u001f\u007f-\u009f]*$"}
Name = Annotated[str, AfterValidator(checked), WithJsonSchema(_NAME)]
_UNIQUE = Field(json_schema_extra={"uniqueItems": True})


class UnitPart(BaseModel, extra="forbid"):
    type: str
    count: Annotated[int, Field(ge=1, json_schema_extra={"maximum": limits.MOST_UNITS})] = 1
    options: Annotated[tuple[str, ...], AfterValidator(_once), _UNIQUE] = ()
    name: Name = ""


class GeneralPart(BaseModel, extra="forbid"):
    name: Name = ""
    units: tuple[UnitPart, ...] = ()


class ClanPart(BaseModel, extra="forbid"):
    leader: Name = ""
    rating: int
    units: tuple[UnitPart, ...] = ()


class Document(BaseModel, extra="forbid", title="sengoku-army/1"):
    """An army list for Sengoku. Its ids are those of its catalogue."""

    format: Literal["sengoku-army/1"]
    name: Name = ""
    faction: str
    house: Name = ""
    limit: Annotated[int, Field(ge=0, le=limits.HIGHEST_LIMIT)] | None = None
    general: GeneralPart = GeneralPart()
    clans: tuple[ClanPart, ...] = Field((), json_schema_extra={"maxItems": limits.MOST_CLANS})
    stratagems: tuple[str, ...] = Field((), json_schema_extra={"maxItems": limits.MOST_STRATAGEMS})
    house_rules: Annotated[tuple[HouseRule, ...], AfterValidator(_once), _UNIQUE] = ()
    notes: str = ""
    catalogue: Catalogue | None = None


def read_json(text: str) -> ListFile:
    check_kind(parsed := parse(text), "army")
    try:
        document = Document.model_validate_json(json.dumps(parsed), strict=True)
    except ValidationError as invalid:
        # A wrong format explains all else, and a misspelt key explains the one that is missing.
        error = min(invalid.errors(), key=lambda e: (e["loc"] != ("format",), e["type"] == "missing"))
        raise Unreadable(_explained(error), line_of(text, error["loc"])) from None
    ids, catalogue = itertools.count(1), document.catalogue or standard_catalogue()

    def known(what: str, id: str, *path: str | int) -> str:
        if id not in getattr(catalogue, what):
            raise Unreadable(unknown(what, id, Vocabulary(what, catalogue).near(id)), line_of(text, path))
        return id

    def units(parts: Sequence[UnitPart], *path: str | int) -> Iterator[Unit]:
        for at, part in enumerate(parts):
            type = known("unit", part.type, *path, at, "type")
            options = (known("option", id, *path, at, "options", n) for n, id in enumerate(part.options))
            yield Unit(next(ids), type, part.count, tuple(options), part.name)

    def clan(at: int, part: ClanPart) -> Clan:
        if part.rating not in (ratings := tuple(catalogue.leader_points)):
            raise Unreadable("list.bad-rating", line_of(text, ("clans", at, "rating")), ratings=ratings)
        return Clan(next(ids), part.leader, part.rating, tuple(units(part.units, "clans", at, "units")))

    army = Army(
        **document.model_dump(include={"limit", "house", "house_rules", "notes"}),
        faction=known("faction", document.faction, "faction"),
        name=document.name if document.name.strip() else default_name(document.faction, catalogue),
        stratagems=tuple(known("stratagem", id, "stratagems", n) for n, id in enumerate(document.stratagems)),
        general=General(document.general.name, tuple(units(document.general.units, "general", "units"))),
        clans=tuple(clan(at, part) for at, part in enumerate(document.clans)),
    )
    limits.check_size(army)
    return ListFile(army, catalogue)


def _explained(error: Mapping[str, Any]) -> Message:
    """Turns one of pydantic's errors into a message for a player."""
    keys, context = [step for step in error["loc"] if isinstance(step, str)], error.get("ctx", {})
    if not keys:
        return Message("list.json.not-a-list")
    if error["type"] == "extra_forbidden":
        if keys[0] == "catalogue" and len(keys) > 1:
            return Message("list.json.catalogue-key", key=quoted(keys[-1]))
        parts: dict[str, type[BaseModel]] = {"general": GeneralPart, "clans": ClanPart, "units": UnitPart}
        known = (parts[keys[-2]] if len(keys) > 1 else Document).model_fields
        return unknown("key", keys[-1], near(keys[-1], known, 0.6))
    if isinstance(fault := context.get("error"), Unreadable):
        return fault.message
    if fault:
        return Message("list.json.bad-catalogue", fault=fault.args[0])
    return value_fault(error)
