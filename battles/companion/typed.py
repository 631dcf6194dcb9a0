"""Commands and units as a player types them, for an army that is in no list here."""

import re
from collections.abc import Iterator
from dataclasses import replace

from armies.rules import limits
from armies.rules.catalogue import Troops
from battles.companion.rules.forces import RATINGS, STAMINAS, TypedCommand, TypedUnit
from battles.companion.rules.state import Force
from sengoku.play.game import Refused
from sengoku.play.words import unaccented

EXAMPLE = """\
Takeda Shingen (9):
- Hatamoto
Yamagata Masakage:
- 2 Mounted samurai
- 3 Ashigaru spears (strength 3)
Baba Nobuharu: Monks, 2 Archers"""

# The first to match decides. A name with none of these words is taken for ashigaru.
TROOPS: dict[Troops, str] = {
    "hatamoto": "hatamoto|bodyguards?",
    "ronin": "ronin",
    "monks": "monks?|sohei",
    "samurai": "samurai|bushi",
    "ashigaru": "ashigaru",
    "peasants": "peasants?|ikki",
    "ordnance": "ordnance|cannons?|artillery",
}
HORSE = "mounted|horse|horsemen|cavalry|riders|kiba"
MOST_FAULTS = 5

BULLET = re.compile(r"[-*•–—+·]+ ?")
TITLE = re.compile(r"(?:general|daimyo|clan|command|commander|leader) ?: ?(.+)", re.I)
COUNT_FIRST = re.compile(r"(\d{1,9})(?: ?× ?| ?x | )(?:units? of )?(.+)", re.I)
COUNT_LAST = re.compile(r"(.+?)(?: x| ?×) ?(\d{1,9})", re.I)
FIGURE = r"(?:[(\[] ?(?:(?:{0}):? ?)?(-?\d{{1,9}}) ?[)\]]|\b(?:{0}):? ?(-?\d{{1,9}})\b)"
RATING = re.compile(FIGURE.format("rating"), re.I)
STRENGTH = re.compile(FIGURE.format("strength|stamina|str|sp"), re.I)
# Not within brackets, and not before a strength, which belongs to the unit before it.
BETWEEN_UNITS = re.compile(r"[,;](?![^()]{0,120}\))(?! ?(?:strength|stamina|str|sp):? ?\d)", re.I)


class Unreadable(Exception):
    def __init__(self, faults: list[str]) -> None:
        super().__init__(*faults)
        self.faults = faults


def read_commands(text: str) -> tuple[TypedCommand, ...]:
    """Raises Unreadable, with a fault for each of the first few lines that have one."""
    commands: list[TypedCommand] = []
    faults: list[str] = []
    for number, leader, units in _lines(text):
        try:
            if leader is not None:
                # Stands in for one that cannot be read, so that his units are not faulted too.
                commands.append(TypedCommand(""))
                commands[-1] = _command(leader)
            if not commands:
                raise Refused("Begin with the general's name, and put his units under it.")
            for part in filter(str.strip, BETWEEN_UNITS.split(units)):
                room = limits.MOST_UNITS - sum(len(each.units) for each in commands)
                commands[-1] = replace(commands[-1], units=commands[-1].units + _units(part.strip(), room))
        except Refused as refusal:
            faults.append(f"Line {number}: {refusal.reason}")
    if not faults and len(commands) < 2:
        faults.append("An army needs a general and at least one more commander. Put a colon after each name.")
    if faults:
        raise Unreadable(faults[:MOST_FAULTS])
    return tuple(commands)


def write_commands(force: Force) -> str:
    """For its owner to correct."""
    lines = []
    for command in force.commands:
        lines.append(f"{command.leader} ({command.rating}):")
        lines += [f"- {u.name} (strength {u.stamina})" for u in force.units if u.command == command.id]
    return "\n".join(lines)


def _lines(text: str) -> Iterator[tuple[int, str | None, str]]:
    """Each line's number, the commander that it names if any, and its units."""
    raws = text.splitlines()
    # Where units are bulleted or indented, a line that is neither names a commander.
    marked = any(raw.strip() and (raw[0].isspace() or BULLET.match(raw)) for raw in raws)
    after_a_gap = True
    for number, raw in enumerate(raws, 1):
        line = " ".join(raw.split())
        if not line:
            after_a_gap = True
            continue
        bullet = BULLET.match(line)
        line = line[bullet.end() :] if bullet else line
        line = re.sub(r"\b(rating|strength|stamina|str|sp):(?= ?\d)", r"\1", line, flags=re.I)
        if (titled := TITLE.fullmatch(line)) and not (_troops(titled[1]) and ":" not in titled[1]):
            line = titled[1] if ":" in titled[1] else f"{titled[1]}:"
        leader, colon, units = line.partition(":")
        plain = not (bullet or raw[0].isspace() or COUNT_FIRST.fullmatch(line))
        if colon or (plain and (marked or after_a_gap)):
            yield number, leader, units
        else:
            yield number, None, line
        after_a_gap = False


def _command(text: str) -> TypedCommand:
    name, rating = _without(RATING, text, TypedCommand.rating)
    if rating not in RATINGS:
        raise Refused(f"A rating is from {RATINGS[0]} to {RATINGS[-1]}.")
    return TypedCommand(_named(name, "commander"), rating)


def _units(text: str, room: int) -> tuple[TypedUnit, ...]:
    name, stamina = _without(STRENGTH, text, TypedUnit.stamina)
    count = 1
    if first := COUNT_FIRST.fullmatch(name):
        count, name = int(first[1]), first[2]
    elif last := COUNT_LAST.fullmatch(name):
        count, name = int(last[2]), last[1]
    if stamina not in STAMINAS:
        raise Refused(f"A unit's strength is from {STAMINAS[0]} to {STAMINAS[-1]}.")
    if not 0 < count <= room:
        raise Refused(limits.TOO_MANY_UNITS if count else "A number of units is 1 or more.")
    name = _named(name, "unit")
    unit = TypedUnit(name[0].upper() + name[1:], _troops(name) or "ashigaru", stamina, _says(name, HORSE))
    return (unit,) * count


def _without(figure: re.Pattern[str], text: str, usual: int) -> tuple[str, int]:
    if found := figure.search(text):
        text, usual = f"{text[: found.start()]} {text[found.end() :]}", int(found[1] or found[2])
    return " ".join(text.split()).strip(" ,;"), usual


def _named(name: str, what: str) -> str:
    if fault := limits.name_fault(name) or (
        None if name and not name.isdecimal() else f"The {what} has no name."
    ):
        raise Refused(fault)
    return name


def _troops(name: str) -> Troops | None:
    return next((troops for troops, words in TROOPS.items() if _says(name, words)), None)


def _says(name: str, words: str) -> bool:
    return bool(re.search(rf"\b(?:{words})\b", unaccented(name), re.I))
