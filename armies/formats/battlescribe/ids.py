"""The ids in our BattleScribe files. Saved rosters hold them, so the way they are made never changes.

A roster has one force, whose catalogue is the faction and whose custom name is the house:

    general           custom name: his name
        unit          one selection to each unit; custom name: the line's name
            option
    clan              custom name: its leader
        leader        keyed by his rating
        unit
            option
    stratagem         one selection to each that was bought
    house-rule
"""

import hashlib
import re
from typing import Literal

from armies.rules.army import HOUSE_RULES
from armies.rules.catalogue import Catalogue
from core.engine.game import digest

Kind = Literal["general", "clan", "leader", "unit", "option", "stratagem", "house-rule"]

# Begins the id of every game system of ours, so that one is known even where its catalogue is not.
OURS = "sengoku-"
# Ends the id of a selection of a compulsory option that the list itself does not name (R2).
IMPLIED = "-implied"


def id_of(*parts: object) -> str:
    """Makes an id of BattleScribe's usual shape. None is part of another: engines match by substring."""
    digits = hashlib.sha256("/".join(map(str, parts)).encode()).hexdigest()
    return "-".join(digits[at : at + 4] for at in range(0, 16, 4))


POINTS = id_of("cost", "points")
FORCE = id_of("force", "army")


def entry_id(kind: Kind, key: str | int = "") -> str:
    """The same in every catalogue and version, whatever the entry is called or costs."""
    return id_of(kind, key)


def link_id(holder: str, target: str) -> str:
    """The link by which one entry offers another. A selection's `entryId` names each link on its way."""
    return id_of("link", holder, target)


def group_id(holder: str, kind: Kind) -> str:
    return id_of("group", holder, kind)


def entries_of(catalogue: Catalogue) -> dict[str, tuple[Kind, str]]:
    """Tells what each entry's id stands for. In a roster, it is what follows the last "::" of `entryId`."""
    keys: dict[Kind, list[str]] = {
        "general": [""],
        "clan": [""],
        "leader": [*map(str, catalogue.leader_points)],
        "unit": [*catalogue.unit],
        "option": [*catalogue.option],
        "stratagem": [*catalogue.stratagem],
        "house-rule": [*HOUSE_RULES],
    }
    return {entry_id(kind, key): (kind, key) for kind, each in keys.items() for key in each}


def system_id(catalogue: Catalogue) -> str:
    """Each catalogue is a game system, whose revisions are its versions. A new name keeps its id."""
    return OURS + id_of("system", catalogue.lineage or digest(catalogue.name))


def library_id(catalogue: Catalogue) -> str:
    return f"{system_id(catalogue)}-{id_of('library')}"


def faction_id(catalogue: Catalogue, faction: str) -> str:
    return f"{system_id(catalogue)}-{id_of('faction', faction)}"


def faction_of(catalogue_id: str, catalogue: Catalogue) -> str | None:
    """Finds the faction of a force's `catalogueId`, even one from another catalogue of ours."""
    return next((id for id in catalogue.faction if catalogue_id.endswith(id_of("faction", id))), None)


def force_id(catalogue: Catalogue) -> str:
    """The `id` of a force as we write it, which tells the very catalogue until an app saves the roster."""
    return f"force-{catalogue.fingerprint[:16]}"


def unit_selection_id(line: int, copy: int) -> str:
    return f"line-{line}-{copy}"


def line_of(selection_id: str) -> str | None:
    """Tells which line of the list a unit's selection came from, unless an app has given it another id."""
    found = re.fullmatch(r"line-([0-9]+)-[0-9]+", selection_id)
    return found[1] if found else None
