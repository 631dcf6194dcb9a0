"""The largest type in which a roster fits one page. The measures are those of roster.css.

CSS cannot shrink to fit, so the height is estimated, for the smaller of A4 and Letter and for a wide face.
"""

import textwrap
from collections.abc import Iterable

from armies.printout import Line, Printout

SIZES = {"large": 10.0, "medium": 9.0, "small": 8.0, "smaller": 7.0, "smallest": 6.25}
WHEN_NONE_FITS = "small"

# In points: A4's width and Letter's height, inside the margins.
WIDTH, HEIGHT = 527, 724
HEADING = 70
# In ems.
LETTER, LEADING, PADDING = 0.55, 1.2, 0.36


def type_size(printout: Printout) -> str:
    return next((name for name, size in SIZES.items() if _height(printout, size) <= HEIGHT), WHEN_NONE_FITS)


def _height(printout: Printout, size: float) -> float:
    def rows(texts: Iterable[str], share: float, scale: float = 0.9) -> float:
        letters = int(WIDTH * share / (size * scale * LETTER))
        return scale * sum(len(textwrap.wrap(text, letters)) or 1 for text in texts)

    lines = sum(max(rows([_name(line)], 0.31, 1), rows([_traits(line)], 0.38)) for line in printout.lines)
    commands = sum(rows([command.name], 0.5, 1) + 0.8 for command in printout.commands)
    columns = [
        *(f"{term.name} † {term.meaning}" for term in printout.rules),
        *(f"1 × {stratagem.name} 25 points. {stratagem.effect}" for stratagem, _ in printout.stratagems),
    ]
    across = [*printout.army.notes.splitlines(), *printout.faults, *printout.house_rules]
    headings = 2.5 * (2 + sum(map(bool, (printout.army.notes, printout.stratagems, printout.faults))))
    below = rows(columns, 0.47) / 2 + 3 + rows(across, 1) + headings
    title = 20 * (len(printout.army.name) // 36)
    return HEADING + title + size * (LEADING * (lines + commands + below) + PADDING * len(printout.lines))


def _name(line: Line) -> str:
    return " ".join(
        [f"{line.count} × {line.profile.name}", line.name, *(f"+ {each}" for each in line.options)]
    )


def _traits(line: Line) -> str:
    words = (line.profile.type, *line.profile.weapons, *line.profile.special)
    # A term is a button, which does not break across lines.
    return ", ".join(word.replace(" ", "_").replace("-", "_") for word in words)
