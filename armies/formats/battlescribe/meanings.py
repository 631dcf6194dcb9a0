"""What a selection stands for: by its id, or else by its name, or else by asking."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from armies.formats.battlescribe import ids
from armies.formats.battlescribe.selections import Selection
from armies.formats.draft import SET_ASIDE, Draft
from armies.formats.list_file import Question
from armies.formats.names import HEADING, Vocabulary, plain, unknown, words_of
from armies.rules.army import HOUSE_RULES
from armies.rules.catalogue import UnitType
from core.text.messages import Message, Value

# Begins the key of a choice that is no likely answer, and is shown only on request.
UNLIKELY = "other:"
_COMMANDERS = {"general:": Message("list.general"), "leader:": Message("list.as.leader")}
_RATING = re.compile(r"\b(?:(?:command |staff )?rating|cr|command(?= \d))\b|\b\d{1,5}\b")


class Meaning(NamedTuple):
    # One of `ids.Kind`, "faction", "rating", "heading", or "" if it is not known.
    kind: str = ""
    key: str = ""


class Meanings:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.entries = draft, ids.entries_of(draft.catalogue)
        self.rules = {plain(str(text)): id for id, (_, label) in HOUSE_RULES.items() for text in (id, label)}
        self.by_name: dict[str, Meaning] = {}
        self.asked: dict[tuple[str, str], Question] = {}

    def by_id(self, selection: Selection) -> Meaning:
        # Each link that led to the entry is named before it.
        return Meaning(*self.entries.get(selection.node["entryId"].rpartition("::")[2], ()))

    def of(self, selection: Selection) -> Meaning:
        """What a selection is that stands in a force or under a commander."""
        if (meaning := self.by_id(selection)).kind:
            return meaning
        # "Peasants" is one unit alone, and another with a "Teppo" below it.
        for child in selection.children[:10]:
            if id := self.armed_with(selection, child):
                return Meaning("unit", id)
        if selection.name not in self.by_name:
            self.by_name[selection.name] = self._named(selection.name[:200])
        return self.by_name[selection.name]

    def armed_with(self, unit: Selection, child: Selection) -> str:
        """The unit that two names make together."""
        if child.node["type"] == "unit" or len(name := f"{unit.name} {child.name}") > 60:
            return ""
        return self.draft.units.named(name) if words_of(unit.name) and words_of(child.name) else ""

    def _named(self, name: str) -> Meaning:
        draft = self.draft
        entries = {"unit": draft.units, "stratagem": draft.stratagems, "faction": draft.factions}
        for kind, known in entries.items():
            if id := _entry_named(known, name):
                return Meaning(kind, id)
        if rule := self.rules.get(plain(name)):
            return Meaning("house-rule", rule)
        return _commander_named(name)

    def option(self, selection: Selection) -> str:
        kind, key = self.by_id(selection)
        return key if kind == "option" else "" if kind else _entry_named(self.draft.options, selection.name)

    def is_part(self, selection: Selection, unit: Selection, type: UnitType) -> bool:
        """Whether it is only the figures, a weapon or a rule that such a unit always has."""
        if selection.node["type"] == "model" and not selection.own_points:
            return True
        own = {word for text in (type.name, *type.weapons, *type.special) for word in words_of(text)}
        is_own = {*words_of(selection.name)} <= own | {*words_of(unit.name)}
        return is_own or type.id in (self.armed_with(unit, selection), self.draft.units.named(selection.name))

    def ask_entry(self, selection: Selection) -> Meaning:
        below = ", ".join(dict.fromkeys(child.name for child in selection.below()))
        self.draft.typed = f"{selection.name} ({below[:200]})" if below else selection.name
        known = {"unit": self.draft.units, "stratagem": self.draft.stratagems}
        return self._ask(selection.name, known, _COMMANDERS)

    def ask_option(self, selection: Selection, unit: Selection) -> str:
        self.draft.typed = f"{unit.name} ({selection.name})"
        return self._ask(selection.name, {"option": self.draft.options}).key

    def _ask(self, name: str, known: Mapping[str, Vocabulary], more: Mapping[str, Value] = {}) -> Meaning:
        """Asks once for all of one name. A roster cannot be retyped, so any entry may be chosen."""
        draft, what = self.draft, next(iter(known))
        if question := self.asked.get((what, draft.typed)):
            draft.notes += [draft.typed] if question.answer == "note" else []
        else:
            hints, every = dict[str, Value](), dict(more)
            for kind, entries in known.items():
                hints |= {f"{kind}:{id}": label for id, label in entries.near(name).items()}
                every |= {f"{kind}:{id}": label for id, label in entries.names.items()}
            others = {UNLIKELY + key: label for key, label in every.items() if key not in hints}
            draft.ask(unknown(what, name or "?", hints.values()), hints | others)
            question = self.asked[what, draft.typed] = draft.questions[-1]
        if question.answer is None or question.answer in SET_ASIDE:
            return Meaning()
        return Meaning(*question.answer.removeprefix("as-").removeprefix(UNLIKELY).split(":"))


def _commander_named(name: str) -> Meaning:
    rating = next(iter(re.findall(r"\b[0-9]{1,5}\b", name)), "")
    titles = {_RATING.sub("", plain(part)).strip() for part in re.split(r"[(\[,:/]| - ", name)}
    # In Pike & Shotte a plain commander leads a battalia, which is a clan.
    headings = {"clan" if title == "commander" else HEADING.get(title) for title in titles}
    if "general" in headings:
        return Meaning("general", rating)
    if {"clan", "battalia"} & titles and not re.search(r"(?i)rating|\bcr\b", name):
        return Meaning("clan")  # Its number is its place in the list.
    if "clan" in headings:
        return Meaning("leader", rating)
    return Meaning("rating", rating) if rating and not any(titles) else Meaning()


def _entry_named(known: Vocabulary, name: str) -> str:
    """The very name comes first, since two of a club's may differ only in words that `named` ignores."""
    return known.spellings.get(name) or known.named(name)
