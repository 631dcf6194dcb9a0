"""The elements that BattleScribe's files are made of, and their bytes."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from typing import Literal
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from armies.formats.battlescribe.escaping import escaped
from armies.formats.battlescribe.ids import POINTS, id_of

# The schema wants an element's children in lists, and the lists in an order.
_LISTS = {
    "modifier": "modifiers",
    "repeat": "repeats",
    "condition": "conditions",
    "constraint": "constraints",
    "costType": "costTypes",
    "profileType": "profileTypes",
    "characteristicType": "characteristicTypes",
    "characteristic": "characteristics",
    "categoryEntry": "categoryEntries",
    "forceEntry": "forceEntries",
    "profile": "profiles",
    "infoLink": "infoLinks",
    "categoryLink": "categoryLinks",
    "selectionEntry": "selectionEntries",
    "selectionEntryGroup": "selectionEntryGroups",
    "entryLink": "entryLinks",
    "rule": "rules",
    "selection": "selections",
    "cost": "costs",
    "costLimit": "costLimits",
    "category": "categories",
    "force": "forces",
    "catalogueLink": "catalogueLinks",
}


def element(tag: str, /, *children: Element, **attributes: object) -> Element:
    """Puts each child in the list for its kind, in the order given. Attributes that are None are left out."""
    made = Element(tag, {name: _value(value) for name, value in attributes.items() if value is not None})
    for child in children:
        if holder := _LISTS.get(child.tag):
            if not len(made) or made[-1].tag != holder:
                made.append(Element(holder))
            made[-1].append(child)
        else:
            made.append(child)
    return made


def text(tag: str, content: object, /, **attributes: object) -> Element:
    made = element(tag, **attributes)
    made.text = _value(content)
    return made


def shared(tag: str, children: Iterable[Element]) -> Element:
    """Holds what appears only where a link names it."""
    made = Element(tag)
    made.extend(children)
    return made


def _value(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else escaped(str(value))


def cost(points: int, tag: str = "cost") -> Element:
    return element(tag, name="pts", typeId=POINTS, value=points)


def entry(tag: str, id: str, name: object, /, *children: Element, **attributes: object) -> Element:
    """Makes an entry, a group of them or a link to one, which any catalogue may use."""
    usual = {"hidden": False, "collective": False, "import": True}
    return element(tag, *children, id=id, name=name, **usual | attributes)


def entry_link(id: str, name: object, target: str, /, *children: Element, hidden: bool = False) -> Element:
    return entry("entryLink", id, name, *children, hidden=hidden, targetId=target, type="selectionEntry")


def constraint(
    owner: str, type: Literal["min", "max"], value: int, scope: str, field: str = "selections"
) -> Element:
    return element("constraint", id=constraint_id(owner, type), type=type, **_query(scope, value, field))


def constraint_id(owner: str, type: Literal["min", "max"]) -> str:
    return id_of("constraint", owner, type)


def condition(type: str, value: int, child: str, scope: str) -> Element:
    return element("condition", type=type, childId=child, **_query(scope, value))


def for_each(child: str) -> Element:
    """Repeats a modifier for each selection of an entry in the roster."""
    return element("repeat", childId=child, repeats=1, roundUp=False, **_query("roster", 1))


def _query(scope: str, value: int, field: str = "selections") -> dict[str, object]:
    return {
        "field": field,
        "scope": scope,
        "value": value,
        "percentValue": False,
        "shared": True,
        "includeChildSelections": scope == "roster",
        "includeChildForces": scope == "roster",
    }


def modifier(type: str, field: str, value: object, *when: Element) -> Element:
    return element("modifier", *when, type=type, field=field, value=value)


def document(tag: str, /, *children: Element, indented: bool = True, **attributes: object) -> bytes:
    namespace = f"http://www.battlescribe.net/schema/{tag}Schema"
    root = element(tag, *children, **attributes, battleScribeVersion="2.03", xmlns=namespace)
    if indented:
        ElementTree.indent(root)
    body = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{body}\n'.encode()


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Gives the same bytes for the same files, as they are given no date."""
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return written.getvalue()
