"""Rosters written out as the apps write them, with no help from our own writer."""

import io
import zipfile
from xml.sax.saxutils import quoteattr

from armies.formats.battlescribe import ids
from tests.armies.building import CATALOGUE


def element(tag, *inside, **attributes):
    given = "".join(f" {key}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<{tag}{given}>{''.join(inside)}</{tag}>\n"


def cost(value, tag="cost", name="pts"):
    return element(f"{tag}s", element(tag, name=name, typeId="points", value=value))


def pick(name, *below, points=0, notes="", **attributes):
    """A selection from somebody else's data."""
    inside = [
        element("customNotes", notes) if notes else "",
        element("selections", *below),
        cost(float(points)),
    ]
    given = {"id": "5d56-070f", "name": name, "entryId": "44e3::f29d", "number": 1, "type": "upgrade"}
    return element("selection", *inside, **given | attributes)


def entry(kind, key="", *below, **attributes):
    """A selection from our data, under a name that tells nothing."""
    return pick("Renamed", *below, entryId=f"aaaa-bbbb::cccc::{ids.entry_id(kind, key)}", **attributes)


def force(*selections, forces=(), **attributes):
    given = {"id": "c543", "name": "Battalia", "catalogueId": "c553", "catalogueName": "Japan - Takeda Clan"}
    return element(
        "force", element("selections", *selections), element("forces", *forces), **given | attributes
    )


def roster(*forces, head="", **attributes):
    given = {"name": "Nagashino", "gameSystemId": "28ec", "gameSystemName": "Pike & Shotte"}
    namespace = {"xmlns": "http://www.battlescribe.net/schema/rosterSchema"}
    root = element("roster", head, element("forces", *forces), **given | namespace | attributes)
    return f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{root}'.encode()


def ours(*selections, catalogue=CATALOGUE, **attributes):
    """A Takeda roster that an app made from our data."""
    system = {"gameSystemId": ids.system_id(catalogue), "gameSystemRevision": catalogue.version}
    army = force(*selections, catalogueId=ids.faction_id(catalogue, "takeda"), catalogueName="Renamed")
    return roster(army, **system | {"gameSystemName": f"Sengoku: {catalogue.name}"} | attributes)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()
