"""The largest type in which a roster fits one page. The measures are those of roster.css.

CSS cannot shrink to fit, so the height is estimated, for the smaller of A4 and Letter and for a wide face.
"""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

from armies.presenters.printout import Line, Printout

# In points: A4's width and Letter's height, inside the margins.
WIDTH, HEIGHT = 527, 724
# The title, the column heads and the box for the general's rating.
HEADING = 62
# The average width of a letter, in ems.
LETTER = 0.53


@dataclass(frozen=True)
class Size:
    name: str
    points: float
    # In ems.
    leading: float = 1.2
    padding: float = 0.24
    # As shares of the width.
    names: float = 0.33
    traits: float = 0.34


SIZES = (
    Size("large", 10),
    Size("medium", 9),
    Size("small", 8),
    Size("smaller", 7),
    Size("tight", 6.5, leading=1.1, padding=0.06, names=0.42, traits=0.325),
    Size("tightest", 6, leading=1.1, padding=0.06, names=0.42, traits=0.325),
)
WHEN_NONE_FITS = "small"


def type_size(printout: Printout) -> str:
    return next((size.name for size in SIZES if _height(printout, size) <= HEIGHT), WHEN_NONE_FITS)


def _height(printout: Printout, size: Size) -> float:
    def rows(texts: Iterable[str], share: float, scale: float = 0.9) -> float:
        letters = int(WIDTH * share / (size.points * scale * LETTER))
        return scale * sum(len(textwrap.wrap(text, letters)) or 1 for text in texts)

    army = printout.army
    lines = sum(
        max(rows([_name(line)], size.names, 1), rows([_traits(line)], size.traits)) for line in printout.lines
    )
    commands = sum(rows([command.name], 0.45, 1.12) + 0.6 for command in printout.commands)
    columns = [
        *(f"{term.name} † {term.meaning}" for term in printout.rules),
        *(f"1 × {stratagem.name} {stratagem.effect}" for stratagem, _ in printout.stratagems),
    ]
    across = [*army.notes.splitlines(), *printout.faults, *printout.house_rules]
    sections = sum(map(bool, (printout.rules, army.notes, army.stratagems, printout.faults)))
    below = rows(columns, 0.47) * 0.65 + rows(across, 0.95) + 2 * sections + 2
    title = 20 * (len(army.name) // 34) + 11 * (len(printout.faction) // 60)
    rules_between = len(printout.lines) * (size.padding * size.points + 0.75)
    return HEADING + title + rules_between + size.points * size.leading * (lines + commands + below)


def _name(line: Line) -> str:
    options = (_unbroken(f"+ {option}") for option in line.options)
    return " ".join(
        [f"{line.count} × {line.profile.name}", *([f"“{line.name}”"] if line.name else []), *options]
    )


def _traits(line: Line) -> str:
    arms = ", ".join([line.profile.type, *line.profile.weapons])
    return ", ".join(map(_unbroken, (arms, *line.profile.special)))


def _unbroken(words: str) -> str:
    return words.replace(" ", "_").replace("-", "_")
