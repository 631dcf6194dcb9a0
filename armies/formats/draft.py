"""A list while text or CSV is read into it, and the questions asked on the way."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from armies.formats.list_file import ListFile, Question, Remark, Subject, Unreadable, quoted
from armies.formats.names import Vocabulary, bad_rating, unknown
from armies.formats.stated import Stated, corrections
from armies.rules import limits
from armies.rules.army import GENERAL, Army, Clan, Unit, default_name
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.edits import find_clan, with_clan
from core.engine.game import Refused, digest

MOST_QUESTIONS = 100
SET_ASIDE = {"note": "A note", "out": "Leave out"}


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
        # Such as the points in a title. A line of its own overrules it.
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
        """An unreadable line becomes a question. A refused one, as by a limit, ends the reading."""
        self.line, self.typed = line, typed.strip()
        self.seen[self.typed] += 1
        try:
            try:
                yield
            except Unreadable as fault:
                self.ask(fault.reason)
        except Refused as refusal:
            raise Unreadable(refusal.reason, line) from None

    def ask(self, reason: str, choices: Mapping[str, str] = {}, part: str = "", must: bool = False) -> str:
        """The player's choice. It is empty if there is none yet, or if the line or `part` was set aside."""
        if len(self.questions) == MOST_QUESTIONS:
            raise Refused(f"A list has at most {MOST_QUESTIONS} unsure lines. The first: {self.questions[0]}")
        # How a reason begins tells its kind. Its hints may change with the answers above.
        key = digest(ascii((self.typed, self.seen[self.typed], part, reason[:12])))[:12]
        # A club may give any id to a unit, so the reader's own choices are marked.
        offered = {f"as-{id}": label for id, label in choices.items()} | ({} if must else SET_ASIDE)
        if part.strip():
            offered["out"] = f"Leave out {quoted(part.strip())}"
        answer = self.answers[key] if self.answers.get(key) in offered else None
        self.questions.append(Question(self.line, reason, key, self.typed[:200], offered, answer))
        if answer == "note":
            self.notes.append(part.strip() or self.typed)
        return "" if answer is None or answer in SET_ASIDE else answer.removeprefix("as-")

    def suggest(self, what: str, text: str, hints: Mapping[str, str], part: str = "") -> str:
        return self.ask(unknown(what, text, [*hints.values()]), hints, part)

    def remark(self, text: str) -> None:
        self.remarks.append(Remark(self.line, text))

    def place(self, subject: Subject, points: int | None) -> None:
        """Keeps the line on which a part of the list stands, and any points that the line gives it."""
        self.lines.setdefault(subject, self.line)
        if points is not None:
            self.stated.append(Stated(self.line, subject, points))

    def give(self, fact: str, **values: Any) -> None:
        """Sets what a list may say only once."""
        if fact in self.given:
            raise Unreadable(f"The {fact} is given twice.")
        self.given.add(fact)
        self.army = replace(self.army, **values)

    def lead(self, command: int, points: int | None = None) -> None:
        self.command, self.unit = command, None
        self.place(command, points)

    def add_general(self, name: str, points: int | None, rating: str = "") -> None:
        self.give("general", general=replace(self.army.general, name=checked(name)))
        self.lead(GENERAL, points)
        if rating.isdecimal():
            self.remark("The So-Taisho's rating is rolled before each battle, so it was left out.")

    def add_clan(self, leader: str, rating: str, points: int | None = None, reason: str = "") -> None:
        ratings = {str(each): f"A clan, rating {each}" for each in self.catalogue.leader_points}
        checked(leader)
        if rating not in ratings:
            reason = reason or f"{bad_rating(self.catalogue)} Write it after his name, as “(rating 8)”."
            rating = self.ask(reason, ratings)
            if self.questions[-1].answer in SET_ASIDE:
                return
        # Until the rating is known, the clan still holds the units below it.
        clan = Clan(next(self.ids), leader, int(rating or next(iter(ratings))))
        self.change(replace(self.army, clans=(*self.army.clans, clan)))
        self.lead(clan.id, points if rating else None)

    def add_unit(self, id: str, count: int, options: tuple[str, ...], name: str, points: int | None) -> None:
        type = self.catalogue.unit[id]
        if self.command is None and type.troops == "hatamoto":
            self.lead(GENERAL)
        elif self.command is None:
            self.add_clan("", "", reason=f"{quoted(type.name)} is under no commander.")
        if self.command is not None:
            self.put(unit := Unit(next(self.ids), id, count, options, checked(name)))
            self.place(unit.id, points)

    def put(self, unit: Unit) -> None:
        """Adds a unit to the command, or changes its last."""
        army, self.unit = self.army, unit
        command = find_clan(army, self.command) if self.command else army.general
        led = replace(command, units=(*(each for each in command.units if each.id != unit.id), unit))
        self.change(with_clan(army, led) if isinstance(led, Clan) else replace(army, general=led))

    def add_stratagem(self, id: str, count: int, points: int | None) -> None:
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
                reason = "The list names no faction. Add a line such as “Faction: Takeda”."
                self.give("faction", faction=self.ask(reason, self.factions.names, must=True))
            elif "faction" not in self.given and not self.factions.named(self.army.name):
                self.remark("The faction was taken from the title.")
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
