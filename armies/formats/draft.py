"""A list while text, CSV or a roster is read into it, and the questions asked on the way."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from armies.formats.list_file import ListFile, Question, Remark, Subject, Unreadable, quoted
from armies.formats.names import Vocabulary, unknown
from armies.formats.stated import Stated, corrections
from armies.rules import limits
from armies.rules.army import GENERAL, Army, Clan, Unit, default_name
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.edits import with_units
from core.engine.game import Refused, digest
from core.text.messages import Message, Value

MOST_QUESTIONS = 100
SET_ASIDE = {"note": Message("list.as.note"), "out": Message("list.as.left-out")}


class Draft:
    def __init__(self, catalogues: Iterable[Catalogue], answers: Mapping[str, str]) -> None:
        self.catalogues, self.answers = catalogues, answers
        self.use(standard_catalogue())
        self.army, self.ids = Army(name="", faction=""), itertools.count(1)
        self.given: set[str] = set()
        self.notes: list[str] = []
        self.remarks: list[Remark] = []
        self.questions: list[Question] = []
        self.stated: list[Stated] = []
        self.lines: dict[Subject, int] = {}
        self.seen: Counter[str] = Counter()
        self.line, self.typed = 0, ""
        # A limit that a title or a total implies. A "Limit:" line overrules it.
        self.implied_limit: int | None = None
        # The command that takes the next unit, and the unit that takes the next option.
        self.command: int | None = None
        self.unit: Unit | None = None

    def use(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.units, self.options = Vocabulary("unit", catalogue), Vocabulary("option", catalogue)
        self.factions, self.stratagems = Vocabulary("faction", catalogue), Vocabulary("stratagem", catalogue)

    @contextmanager
    def at(self, line: int, typed: str) -> Iterator[None]:
        """Reads one line. `Unreadable` makes it a question; `Refused`, as by a limit, ends the reading."""
        self.line, self.typed = line, typed.strip()
        self.seen[self.typed] += 1
        try:
            yield
        except Unreadable as fault:
            self.ask(fault.message)

    def ask(self, why: Message, choices: Mapping[str, Value] = {}, part: str = "", must: bool = False) -> str:
        """Gives the player's choice, or "" if there is none yet, or the line or `part` was set aside."""
        if len(self.questions) == MOST_QUESTIONS:
            raise Refused("list.too-many-questions", most=MOST_QUESTIONS, first=self.questions[0].located)
        # The key leaves out the hint, which may change with the answers above.
        key = digest(ascii((self.typed, self.seen[self.typed], part, why.params.get("unknown", why))))[:12]
        # A club may give any id to a unit, so the reader's own choices are marked.
        offered = {f"as-{id}": label for id, label in choices.items()} | ({} if must else SET_ASIDE)
        if part.strip():
            offered["out"] = Message("list.as.part-left-out", part=quoted(part.strip()))
        answer = self.answers[key] if self.answers.get(key) in offered else None
        self.questions.append(Question(self.line, why, key, self.typed[:200], offered, answer))
        if answer == "note":
            self.notes.append(part.strip() or self.typed)
        return "" if answer is None or answer in SET_ASIDE else answer.removeprefix("as-")

    def suggest(self, what: str, text: str, hints: Mapping[str, str], part: str = "") -> str:
        return self.ask(unknown(what, text, hints.values()), hints, part)

    def remark(self, code: str, **params: Value) -> None:
        self.remarks.append(Remark(self.line, Message(code, **params)))

    def place(self, subject: Subject, points: float | None) -> None:
        """Keeps the line on which a part of the list stands, and any points that the line gives it."""
        self.lines.setdefault(subject, self.line)
        if points is not None:
            self.stated.append(Stated(self.line, subject, points))

    def give(self, fact: str, **values: Any) -> None:
        """Sets what a list may say only once."""
        if fact in self.given:
            raise Unreadable("list.heading-twice", heading=fact)
        self.given.add(fact)
        self.army = replace(self.army, **values)

    def lead(self, command: int, points: float | None = None) -> None:
        self.command, self.unit = command, None
        self.place(command, points)

    def add_general(self, name: str, points: float | None, rating: str = "") -> None:
        self.give("general", general=replace(self.army.general, name=checked(name)))
        self.lead(GENERAL, points)
        if rating.isdecimal():
            self.remark("list.left-out.rating")

    def add_clan(self, leader: str, rating: str, points: float | None, why: Message | None = None) -> None:
        ratings = {str(each): Message("list.as.clan", rating=each) for each in self.catalogue.leader_points}
        checked(leader)
        if rating not in ratings:
            rating = self.ask(why or Message("list.no-rating", ratings=tuple(ratings)), ratings)
            if self.questions[-1].answer in SET_ASIDE:
                return
        # Until the rating is known, the clan still holds the units below it.
        clan = Clan(next(self.ids), leader, int(rating or next(iter(ratings))))
        self.change(replace(self.army, clans=(*self.army.clans, clan)))
        self.lead(clan.id, points if rating else None)

    def add_unit(
        self, id: str, count: int, options: tuple[str, ...], name: str, points: float | None
    ) -> None:
        type = self.catalogue.unit[id]
        if self.command is None and type.troops == "hatamoto":
            self.lead(GENERAL)
        elif self.command is None:
            self.add_clan("", "", None, Message("list.no-commander", unit=quoted(type.name)))
        if self.command is not None:
            self.put(unit := Unit(next(self.ids), id, count, options, checked(name)))
            self.place(unit.id, points)

    def put(self, unit: Unit) -> None:
        """Adds a unit to the command, or changes its last."""
        others = (each for each in self.army.commands[self.command or GENERAL] if each.id != unit.id)
        self.change(with_units(self.army, self.command or GENERAL, (*others, unit)))
        self.unit = unit

    def add_stratagem(self, id: str, count: int, points: float | None) -> None:
        bought = (id,) * min(count, limits.MOST_STRATAGEMS + 1)
        self.change(replace(self.army, stratagems=self.army.stratagems + bought))
        self.place(id, points)
        self.unit = None

    def change(self, army: Army) -> None:
        limits.check_size(army)
        self.army = army

    def finished(self) -> ListFile:
        if "limit" not in self.given and (self.implied_limit or 0) <= limits.HIGHEST_LIMIT:
            self.give("limit", limit=self.implied_limit)
        with self.at(1, ""):
            if "faction" not in self.given and not self.army.faction:
                chosen = self.ask(Message("list.no-faction"), self.factions.names, must=True)
                self.give("faction", faction=chosen)
            elif "faction" not in self.given and not self.factions.named(self.army.name):
                self.remark("list.faction-from-title")
        army = replace(self.army, notes="\n".join(self.notes))
        if army.faction and not army.name.strip():
            army = replace(army, name=default_name(army.faction, self.catalogue))
        questions = tuple(sorted(self.questions, key=lambda question: question.line))
        file = ListFile(army, self.catalogue, tuple(self.remarks), (), questions, self.lines)
        return replace(file, recomputed=tuple(corrections(self.stated, file))) if army.faction else file


def checked(name: str) -> str:
    if fault := limits.name_fault(name):
        raise Unreadable(fault)
    return name
