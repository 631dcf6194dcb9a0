"""Reading a list as a player types it into a forum post. Each line is given a kind, and then read as that."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from armies.formats import facts
from armies.formats.draft import Draft, checked
from armies.formats.entries import read_entry, read_stratagems
from armies.formats.list_file import Remark, Unreadable, quoted
from armies.formats.names import HEADING, NAMES, near, plain, unknown, words_of
from armies.formats.text_lines import COMMANDERS, EXACT, RATING, Line, commander_in, priced, split_heading
from armies.rules import limits
from core.engine.game import Refused
from core.text.messages import Message

LONGEST_LINE = 400
MOST_ROWS = 2000
LONGEST_STRATAGEMS = limits.MOST_STRATAGEMS * (limits.LONGEST_NAME + 3)
# "Kenshin with Foot Hatamoto" is a general and a unit.
_GUARDED = re.compile(r"(?i)(.*?) ?(?:[,+(&]|- |\b(?:with |and |w/)|^(?=\w+ hatamoto))([^,+(]*hatamoto.*)")
_CHAT = re.compile(r"(?i)[.?!]$|(?:\S+ ){3}|^(?:cheers|thanks|regards|sent from)")


def read_text(text: str, draft: Draft) -> None:
    reader, raws = TextReader(draft), text.split("\n")
    lines = {number: typed for number, raw in enumerate(raws, 1) if raw and (typed := Line(raw).text)}
    for number, following in pairwise([*lines, 0]):
        with draft.at(number, raws[number - 1]):
            reader.read(raws[number - 1], lines.get(following, "")[:LONGEST_LINE])
    # The paragraphs that end a post are left out, if they read like talk and hold nothing of a list.
    talk = {each.line: each for each in draft.questions if "as-leader" in each.choices}
    for _, run in groupby(enumerate(reversed(lines)), key=sum):
        paragraph = [number for _, number in run]
        if not talk.keys() >= {*paragraph} or not any(_CHAT.search(talk[at].typed) for at in paragraph):
            break
        for at in paragraph:
            draft.remarks.append(Remark(at, Message("list.left-out.talk", text=quoted(talk[at].typed))))
        draft.questions = [each for each in draft.questions if each.line not in paragraph]


class TextReader:
    def __init__(self, draft: Draft, begun: bool = False) -> None:
        self.draft, self.begun, self.rows = draft, begun, 0
        # Whether the line is under "Notes:", and whether units may yet follow.
        self.noting, self.in_command = False, False
        # A clan's name, while its rating is still to come.
        self.held = ""

    def read(self, raw: str, following: str = "") -> None:
        draft, line = self.draft, Line(raw)
        if self.noting and (barred := re.fullmatch(r"\s*\| ?(.*)", raw)):
            return draft.notes.append(barred[1])
        heading, value = split_heading(line.text, wary=self.noting)
        kind, self.begun = self.kind_of(line.text, heading, following), True
        if kind not in ("notes", "note"):
            self.rows += 1
            if self.rows > MOST_ROWS:
                raise Refused("list.too-many-entries", most=MOST_ROWS)
            if len(line.text) > (LONGEST_STRATAGEMS if kind == "stratagems" else LONGEST_LINE):
                raise Unreadable("list.long-line", most=limits.LONGEST_NAME)
        self.noting &= kind not in (*COMMANDERS, "unit", "stratagems")
        if kind in (*COMMANDERS, "unit", "stratagems", "total") and not plain(line.text).startswith("sub"):
            self.in_command = kind in (*COMMANDERS, "unit")
        match kind:
            case "notes":
                # A remark among the units must not swallow those that follow it.
                self.noting = not (value and self.in_command)
                draft.notes += [line.name(value)] if value else []
            case "note":
                draft.notes.append(line.as_typed(line.text))
            case "title":
                facts.read_title(draft, line.text, line, is_bare=True)
            case "faction" | "army" if kind == "faction" or self.is_faction(priced(value)[0]):
                facts.read_faction(draft, value, line)
            case "name" | "army":
                facts.read_title(draft, value, line, is_bare=kind == "army")
            case "house":
                draft.give("house", house=checked(line.name(value)))
            case "catalogue":
                facts.read_catalogue(draft, line.as_typed(value))
            case "limit":
                facts.read_limit(draft, value)
            case "house rules":
                facts.read_house_rules(draft, value)
            case "points" | "total":
                facts.read_points(draft, value, heading)
            case "general" | "clan":
                self.read_commander(kind, value, line, following)
            case "stratagems":
                read_stratagems(draft, value)
            case "unit" if value:
                read_entry(draft, value, line)
            case "count" if draft.unit and draft.unit.count == 1 and re.fullmatch(r"x?[1-9]\d{0,8}x?", value):
                draft.put(replace(draft.unit, count=int(value.strip("x"))))
            case "section" | "unit":
                draft.unit = None
                draft.remark("list.left-out.heading", text=quoted(line.text))
            case _:
                self.ask_about(line)
        return None

    def kind_of(self, text: str, heading: str, following: str) -> str:
        """Gives a heading of names.toml, or else "title", "note", "section", or "" if it is unknown."""
        draft, units, bare = self.draft, self.draft.units, priced(text[:LONGEST_LINE], True)[0]
        if not self.begun and self.is_title(text, heading, following):
            return "title"
        if heading and not (self.noting and heading in ("unit", "count")):
            return heading
        if self.noting and not (self.in_command and (self.likeness(text) or self.is_leader(text))):
            return "note"
        words = {*words_of(bare)}
        # "Cavalry" may be a unit, so it must look like a heading and stand above its kind.
        is_marked = re.search(r"(?i)^the |:$", text) or (text.isupper() and not following.isupper())
        arms = {*NAMES["arms"]} & {*words_of(units.leading_in(following))}
        # The first that fits wins.
        rules = [
            ("section", is_marked and len(words) == 1 and words <= arms and bare.lower() != "cannon"),
            ("unit", units.is_literal(bare)),
            ("points", draft.lines and not re.search(rf"[^\W\d_]|{EXACT}", bare)),
            ("clan", self.is_leader(text) or (words and words <= {*NAMES["positions"]})),
            ("faction", not draft.lines and self.is_faction(bare)),
            ("section", words <= {*NAMES["sections"]} and EXACT not in text),
        ]
        return next((kind for kind, fits in rules if fits), "") or self.likeness(text)

    def likeness(self, text: str) -> str:
        """Whether a line is like a "unit", with its options, or like "stratagems", or like nothing known."""
        draft, head = self.draft, re.sub(r"[(:,].*|\d+", "", text[:80])
        kinds = ("unit", draft.units), ("stratagems", draft.stratagems), ("unit", draft.options)
        found = [kind for kind, known in kinds if known.leading_in(text)]
        # Hints are slow, so a long run of notes is not searched for them.
        if not found and not (self.noting and len(draft.notes) > 100):
            found = [kind for kind, known in kinds if known.near(head)]
        return found[0] if found else "unit" if re.match(r"\d+ ?[x×]|~~|\[s]|\{", text) else ""

    def is_title(self, text: str, heading: str, following: str) -> bool:
        """Tells whether the first line is a title, as even "Army 1575" or "General Mayhem" may be."""
        if heading in ("faction", "limit") or (heading and ":" in text[:40]):
            return False
        if heading == "clan":
            return not self.is_leader(text)
        return heading != "general" or not self.draft.units.leading_in(following)

    def is_faction(self, text: str) -> bool:
        return "faction" not in self.draft.given and bool(self.draft.factions.named(text))

    def is_leader(self, text: str) -> bool:
        """Whether a line gives a clan's rating, as "Baba (CR 8)" does and "Ronin (8)" does not."""
        (heading, value), units = split_heading(text[:LONGEST_LINE]), self.draft.units
        _, rating, _, after = commander_in(value, is_general=False)
        if heading or not rating or words_of(after) or units.leading_in(text):
            return heading == "clan" and bool(rating)
        return bool(RATING.search(text) or (re.search(r"[(\[][6-9][)\]]", text) and not units.near(text)))

    def ask_about(self, line: Line) -> None:
        """A line that is like nothing known may have a misspelt heading, or be a name."""
        draft, (label, colon, _) = self.draft, line.text.partition(":")
        if colon and (hints := near(label, HEADING)) and hints[0] != plain(label):
            raise Unreadable(unknown("heading", label, [hints[0].capitalize()]))
        draft.unit, typed = None, line.as_typed(line.text)
        if draft.ask(unknown("unit", typed), {"leader": Message("list.as.leader")}):
            self.read(f"Clan: {typed}")

    def read_commander(self, kind: str, value: str, line: Line, following: str) -> None:
        draft = self.draft
        is_general = kind == "general" and not ("general" in draft.given and RATING.search(value))
        price = f" - {draft.catalogue.general_points} pts"
        if is_general and line.text.endswith(price):
            # As an export writes it: all the rest is his name, and a limit would have a line of its own.
            if "faction" in draft.given and priced(draft.army.name)[1]:
                draft.implied_limit = None
            return draft.add_general(line.name(split_heading(line.text.removesuffix(price))[1]), None)
        name, rating, points, after = commander_in(value, is_general)
        if is_general and (guarded := _GUARDED.fullmatch(name)) and draft.units.leading_in(guarded[2]):
            name, after = guarded.groups()
        elif not name and not draft.units.leading_in(after):
            name, after = after, ""
        name = line.name(name)
        if is_general:
            draft.add_general(name, points, rating)
        else:
            if name and self.held not in ("", name):
                draft.remark("list.left-out.name", text=quoted(self.held))
            name, self.held = name or self.held, ""
            if not (rating or after) and (self.is_leader(following) or split_heading(following)[0] == "clan"):
                self.held = name
            else:
                draft.add_clan(name, rating, points)
        return read_entry(draft, after, line) if words_of(after) else None
