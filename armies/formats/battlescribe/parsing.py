"""Parsing a roster's XML within limits, and keeping only the player's choices."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.saxutils import quoteattr
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from armies.formats.battlescribe import ids
from armies.formats.list_file import Unreadable, quoted

MOST_ELEMENTS = 200_000
MOST_ATTRIBUTES = 500_000
DEEPEST = 10
# Each level is an element inside a list of its kind, and a profile lies up to five below the last.
_DEEPEST_ELEMENT = 2 * DEEPEST + 6

_COMMON = ("name", "entryId", "customName", "customNotes")
_KEPT = {
    "roster": (*_COMMON, "gameSystemId", "gameSystemName", "gameSystemRevision"),
    "force": (*_COMMON, "id", "catalogueId", "catalogueName"),
    "selection": (*_COMMON, "id", "number", "type"),
    "cost": ("name", "typeId", "value"),
    "costLimit": ("name", "typeId", "value"),
    "tag": ("name",),
}
# Far longer than any name that a list can have. Of an id, only the end matters.
_LONGEST = 1000
_NESTING = ("force", "selection")


@dataclass(eq=False)
class Node:
    """An element that says something of the list. Profiles, rules and the lists round elements are gone."""

    tag: str
    line: int
    attributes: dict[str, str]
    children: list["Node"] = field(default_factory=list)

    def __getitem__(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def each(self, tag: str) -> list["Node"]:
        return [child for child in self.children if child.tag == tag]

    def below(self, tag: str) -> Iterator["Node"]:
        for child in self.children:
            if child.tag == tag:
                yield child
            yield from child.below(tag)

    def as_xml(self) -> str:
        """What `parse` reads as this again, with each element on a line of its own."""
        attributes = "".join(f" {key}={quoteattr(self[key])}" for key in _KEPT[self.tag] if self[key])
        inner = "".join("\n" + child.as_xml() for child in self.children)
        return f"<{self.tag}{attributes}>{inner}</{self.tag}>" if inner else f"<{self.tag}{attributes}/>"


def parse(text: str) -> Node:
    # Counting the marks that begin them refuses a flood before any of it is parsed.
    if text.count("<") - text.count("</") > MOST_ELEMENTS or text.count("=") > MOST_ATTRIBUTES:
        raise Unreadable("list.roster.too-many-elements", elements=MOST_ELEMENTS, attributes=MOST_ATTRIBUTES)
    return _Pruner().read(text)


class _Pruner(ContentHandler):
    def __init__(self) -> None:
        super().__init__()
        self.parser = create_parser(forbid_dtd=True)
        self.document = Node("", 0, {})
        # For each open element, the nearest node at or above it, and how many forces and selections deep.
        self.open = [(self.document, 0)]
        self.note: list[str] | None = None
        # A node may have several, since it takes those of its categories.
        self.notes: dict[Node, list[str]] = {}

    def read(self, text: str) -> Node:
        self.parser.setContentHandler(self)
        try:
            self.parser.feed(text)
            self.parser.close()
        except DefusedXmlException:
            raise Unreadable("list.roster.doctype", self.parser.getLineNumber()) from None
        except SAXParseException as fault:
            line, column = fault.getLineNumber() or 0, (fault.getColumnNumber() or 0) + 1
            raise Unreadable("list.roster.broken", line, column=column, fault=fault.getMessage()) from None
        for node, notes in self.notes.items():
            node.attributes["customNotes"] = "\n".join(filter(None, notes))
        return self.document.children[0]

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        # The apps put every element in one namespace, or in none.
        tag, (node, depth) = name.rpartition(":")[2], self.open[-1]
        depth += tag in _NESTING
        if depth > DEEPEST or len(self.open) > _DEEPEST_ELEMENT:
            raise Unreadable("list.roster.too-deep", self.parser.getLineNumber(), most=DEEPEST)
        if node is self.document and tag != "roster":
            raise _not_a_roster(tag, attrs.get("name", ""))
        if tag == "customNotes":
            self.note = []
        elif tag in _KEPT and not (tag == "cost" and re.fullmatch(r"[0.]*", attrs.get("value", ""))):
            kept = {key: value for key in _KEPT[tag] if (value := attrs.get(key))}
            kept |= {key: value[-_LONGEST:] for key, value in kept.items() if key != "customNotes"}
            # An app's own ids are random, and would be most of what is kept.
            if tag == "selection" and not (ids.line_of(id := kept.get("id", "")) or id.endswith(ids.IMPLIED)):
                kept.pop("id", None)
            node.children.append(node := Node(tag, self.parser.getLineNumber(), kept))
        self.open.append((node, depth))

    def characters(self, content: str) -> None:
        if self.note is not None:
            self.note.append(content)

    def endElement(self, name: str) -> None:
        node, _ = self.open.pop()
        if self.note is not None:
            self.notes.setdefault(node, [node["customNotes"]]).append("".join(self.note))
            self.note = None


def _not_a_roster(tag: str, name: str) -> Unreadable:
    codes = {"catalogue": "list.roster.is-catalogue", "gameSystem": "list.roster.is-game-system"}
    return Unreadable(codes.get(tag, "list.roster.other-xml"), name=quoted(name if tag in codes else tag))
