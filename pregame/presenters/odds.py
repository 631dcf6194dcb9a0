"""What each area can win, and its exact chances, in words."""

import math
from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _

from core.text.messages import Message
from pregame.rules import odds
from pregame.rules.figures import AREAS, Area, Row

GLYPHS = {
    Fraction(1, 6): "⅙",
    Fraction(1, 3): "⅓",
    Fraction(1, 2): "½",
    Fraction(2, 3): "⅔",
    Fraction(5, 6): "⅚",
}
UNBROKEN_DASH = "–\N{WORD JOINER}"


@dataclass(frozen=True)
class Odds:
    area: Area
    chance: str
    rows: list[tuple[str, Message, str]]  # The faces, the result and its chance.
    notes: list[Message]

    @property
    def in_short(self) -> Message:
        """The chance and the prize, in half a line of a phone."""
        return Message("pregame.chance-of", chance=self.chance, gain=Message(f"pregame.gain.{self.area.id}"))


def odds_of(id: str, house_rules: tuple[str, ...]) -> Odds:
    area = AREAS[id]
    if not odds.needs_roll(id, house_rules):
        return Odds(area, _("Certain"), [], [Message("pregame.needs-no-roll")])
    rows = [
        (faces.replace("–", UNBROKEN_DASH), _result(row), in_words(odds.chance_of(area, row)))
        for faces, row in area.labelled_rows
    ]
    return Odds(area, in_words(odds.chance_of_anything(area)), rows, _notes(area))


def in_words(chance: Fraction) -> str:
    """Gives a chance in sixths wherever one die could give it, so that chances compare at a glance."""
    out_of = 6 if 6 % chance.denominator == 0 else chance.denominator
    return _("%(ways)s in %(out_of)s") % {"ways": chance * out_of, "out_of": out_of}


def mixed(number: Fraction) -> str:
    whole, part = divmod(number, 1)
    if not part:
        return str(whole)
    return f"{whole or ''}{GLYPHS[part]}" if part in GLYPHS else str(number)


def _result(row: Row) -> Message:
    if row.effect == "re-rolls":
        return Message("pregame.on-average", result=row.text, average=mixed(odds.amount(row)))
    return row.text


def _notes(area: Area) -> list[Message]:
    best = area.rows[-1]
    if best.count:
        average = odds.average_amount(area)
        return [Message(f"pregame.average.{best.effect}", average=mixed(average), count=math.ceil(average))]
    if best.effect != "defect":
        return []
    holds, defects = (odds.chance_of(area, row) * odds.BRIBE_CHANCE for row in area.rows if row.effect)
    low, high = odds.BRIBE_TAKES
    return [
        Message("pregame.bribe-check", low=low, high=high, chance=in_words(odds.BRIBE_CHANCE)),
        Message(
            "pregame.bribe-odds",
            acts=in_words(holds + defects),
            holds=in_words(holds),
            defects=in_words(defects),
        ),
    ]
