"""Commands and units as a player types them, for an army that is in no list here."""

from contextlib import suppress
from dataclasses import dataclass, replace

from armies.rules import limits
from battles.companion.rules.forces import RATINGS, STAMINAS, TypedCommand, TypedUnit
from battles.companion.rules.state import Force
from battles.companion.typed import words
from core.engine.game import Refused
from core.text.messages import Message

MOST_FAULTS = 5
LONGEST_LINE = 1000
# With no "x" after it, a count this high may be of figures.
MANY = 10


class Unreadable(Exception):
    def __init__(self, faults: list[Message]) -> None:
        super().__init__(*faults)
        self.faults = faults


@dataclass(frozen=True)
class Doubt:
    """A guess that the reader made."""

    line: int
    remark: Message
    # What else the line may mean, and how that would be typed.
    answers: dict[str, str]

    @property
    def choices(self) -> dict[str, Message]:
        return {answer: Message(f"battle.answer.{answer}") for answer in self.answers}


@dataclass(frozen=True)
class Reading:
    commands: tuple[TypedCommand, ...]
    doubts: tuple[Doubt, ...]


def read_commands(text: str) -> Reading:
    """Reads an army, or raises Unreadable with the faults of the first few lines that have one."""
    lines = text.splitlines()
    reader, faults = _Reader(lines), []
    for reader.number, line in enumerate(lines, 1):
        try:
            reader.read(line)
        except Refused as refusal:
            faults.append(Message("battle.typed.line", line=reader.number, fault=refusal.message))
            if len(faults) == MOST_FAULTS:
                break
    if not faults and len(reader.commands) < 2:
        faults.append(Message("battle.typed.one-commander"))
    if faults:
        raise Unreadable(faults)
    reader.commands.insert(0, reader.commands.pop(reader.general or 0))
    return Reading(tuple(reader.commands), tuple(reader.doubts))


def answered(text: str, line: str, answer: str) -> str:
    """The text with one line retyped. It stays as it is if that line has no such answer."""
    lines = text.splitlines()
    with suppress(Unreadable):
        for doubt in read_commands(text).doubts:
            if str(doubt.line) == line and answer in doubt.answers:
                lines[doubt.line - 1] = doubt.answers[answer]
                return "\n".join(lines)
    return text


def write_commands(force: Force) -> str:
    """Writes a force as text again, for its owner to correct."""
    lines = []
    for command in force.commands:
        lines.append(f"{command.leader} ({command.rating}):")
        for unit in (each for each in force.units if each.command == command.id):
            count = "" if words.split_count(unit.name)[0] is None else "1x "
            lines.append(f"- {count}{unit.name} (strength {unit.stamina})")
    return "\n".join(lines)


class _Reader:
    def __init__(self, lines: list[str]) -> None:
        tidied = [words.tidied(line[:LONGEST_LINE]) for line in lines if line.strip()]
        # Where units are bulleted or indented, a line that is neither may name a commander.
        self.marked = any(depth for _, depth in tidied)
        # Commanders have colons or titles, so a line with neither is a guess.
        self.colons = any(":" in line or words.TITLE.match(line) for line, _ in tidied)
        # Figures in brackets are prices, since several are too high for anything else.
        bracketed = (int(n) for line, _ in tidied for n in words.BRACKETED.findall(line))
        self.priced = sum(n > STAMINAS[-1] for n in bracketed) > 1
        # Lines before the first "General:" or "Clan:" are the list's heading.
        self.in_heading = any(words.GENERAL.match(line) for line, _ in tidied)
        self.commands: list[TypedCommand] = []
        self.doubts: list[Doubt] = []
        self.general: int | None = None
        self.number, self.depth, self.after_a_gap = 0, 0, True
        # The last line of units: how many its last name made, and how deep it was set.
        self.last_units = self.last_depth = 0

    def read(self, raw: str) -> None:
        if len(raw) > LONGEST_LINE:
            raise Refused("battle.typed.too-long", name=limits.LONGEST_NAME, line=LONGEST_LINE)
        typed, self.depth = words.tidied(raw)
        after_a_gap, self.after_a_gap = self.after_a_gap, not typed
        if not typed:
            return
        line = words.without_prices(typed)
        leader, colon, units = (part.strip() for part in line.partition(":"))
        if words.is_aside(line):
            self.doubt("battle.typed.left-out", typed, {} if colon or not line else {"unit": f"- 1x {line}"})
        elif title := words.TITLE.match(line):
            self.titled(title[0].rstrip(": "), line[title.end() :])
        elif self.in_heading and not (colon or self.commands):
            self.doubt("battle.typed.left-out", typed, {"commander": f"{line}:"})
        elif units.isdecimal() and words.names_troops(leader):
            self.add_units(f"{units} {leader}", typed)
        elif units and words.is_a_rating(units):
            self.add_command(f"{leader} {units}")
        elif colon:
            self.add_command(leader)
            self.add_units(units, typed, beside_leader=True)
        elif self.is_a_unit(line, after_a_gap):
            self.add_units(line, typed)
        else:
            self.add_command(line)

    def doubt(self, code: str, text: str, answers: dict[str, str], **params: str | int) -> None:
        self.doubts.append(Doubt(self.number, Message(code, text=text, **params), answers))

    def is_a_unit(self, line: str, after_a_gap: bool) -> bool:
        if words.RATING.search(line):
            return False
        if self.depth or words.STRENGTH.search(line) or words.split_count(line)[0] is not None:
            return True
        if not self.commands:
            return False
        troops = words.names_troops(line)
        like_a_unit = troops or words.names_arms(line)
        # With no colons, blank lines are what set the commanders apart.
        heads_a_block = after_a_gap and not self.colons
        is_unit = not heads_a_block and (like_a_unit or not (self.marked or after_a_gap))
        if is_unit and (after_a_gap or not troops or (self.marked and not self.colons)):
            self.doubt("battle.typed.as-unit", line, {"commander": f"{line}:", "nothing": ""})
        elif not is_unit and (like_a_unit or not heads_a_block):
            self.doubt("battle.typed.as-commander", line, {"unit": f"- {line}", "nothing": ""})
        return is_unit

    def titled(self, title: str, rest: str) -> None:
        if words.GENERAL.match(title) and self.general is None:
            self.general = len(self.commands)
        leader, colon, units = rest.partition(":")
        if not colon and words.names_troops(leader) and not words.RATING.search(leader):
            leader, units = "", leader
        elif words.is_a_rating(units.strip()):
            leader, units = f"{leader} {units}", ""
        self.add_command(leader, unnamed=title)
        self.add_units(units, "", beside_leader=True)

    def add_command(self, text: str, unnamed: str = "") -> None:
        if len(self.commands) > limits.MOST_CLANS:
            raise Refused(limits.TOO_MANY_CLANS)
        # Stands in for one that cannot be read, so that his units are not faulted too.
        self.commands.append(TypedCommand(""))
        self.last_units = 0
        if self.priced:
            text = words.BRACKETED.sub(lambda found: " " if int(found[1]) > RATINGS[-1] else found[0], text)
        name, rating = words.without(text, words.RATING, words.BRACKETED, words.TRAILING)
        if rating not in (*RATINGS, None):
            raise Refused("battle.typed.rating", least=RATINGS[0], most=RATINGS[-1])
        self.commands[-1] = TypedCommand(
            _named(name or unnamed, "battle.typed.unnamed-commander"), rating or TypedCommand.rating
        )

    def add_units(self, text: str, typed: str, beside_leader: bool = False) -> None:
        if not self.commands:
            raise Refused("battle.typed.general-first")
        command, parts = self.commands[-1], words.split_units(text, beside_leader)
        deeper = self.depth > self.last_depth
        if self.last_units and len(parts) == 1 and words.is_an_option(parts[0], typed, deeper):
            kept, last = command.units[: -self.last_units], command.units[-1]
            self.doubt("battle.typed.as-option", typed, {"unit": f"- 1x {parts[0]}"}, unit=last.name)
            last = replace(last, name=_named(f"{last.name} ({parts[0]})"))
            self.commands[-1] = replace(command, units=kept + (last,) * self.last_units)
            return
        for part in parts:
            units = self.units(part, is_whole_line=len(parts) == 1 and not beside_leader)
            self.commands[-1] = command = replace(command, units=command.units + units)
            self.last_units, self.last_depth = 0 if beside_leader else len(units), self.depth

    def units(self, text: str, is_whole_line: bool) -> tuple[TypedUnit, ...]:
        bare = words.BRACKETED.sub(" ", text) if self.priced else text
        name, stamina = words.without(bare, words.STRENGTH, words.BRACKETED)
        count, name, is_sure = words.split_count(name)
        if stamina not in (*STAMINAS, None):
            raise Refused("battle.typed.strength", least=STAMINAS[0], most=STAMINAS[-1])
        if count == 0:
            raise Refused("battle.typed.no-units")
        if (count or 1) + sum(len(each.units) for each in self.commands) > limits.MOST_UNITS:
            raise Refused(limits.TOO_MANY_UNITS)
        name = _named(name)
        if count and count >= MANY and not is_sure:
            one = {"one": f"- 1x {words.split_count(text)[1]}"}
            self.doubt("battle.typed.as-count", text, one if is_whole_line else {}, units=count)
        elif count is None and (ending := words.SET_OFF.fullmatch(text)):
            answers = {"count": f"- {ending[2]}x {ending[1]}", "price": f"- 1x {ending[1]}"}
            self.doubt("battle.typed.as-name", text, answers if is_whole_line else {})
        troops, horse = words.troops(name) or "ashigaru", words.is_horse(name)
        unit = TypedUnit(name[0].upper() + name[1:], troops, stamina or TypedUnit.stamina, horse)
        return (unit,) * (count or 1)


def _named(name: str, unnamed: str = "battle.typed.unnamed-unit") -> str:
    if fault := limits.name_fault(name):
        raise Refused(fault)
    if not name or name.isdecimal():
        raise Refused(unnamed)
    return name
