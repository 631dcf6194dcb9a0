"""What each area can win, and its exact chances, in words."""

from dataclasses import dataclass
from fractions import Fraction

from pregame.rules import odds
from pregame.rules.figures import AREAS, Area, Row

GLYPHS = {
    Fraction(1, 6): "⅙",
    Fraction(1, 3): "⅓",
    Fraction(1, 2): "½",
    Fraction(2, 3): "⅔",
    Fraction(5, 6): "⅚",
}
# Short enough to share one line of a phone with their chance.
PRIZES = {
    "shinobi": "deploy second",
    "logistics": "free units",
    "subversion": "a bribe",
    "weapons": "re-rolls",
    "ninja": "worse leaders",
    "dirty-tricks": "absent foes",
    "terrain": "place first",
}
UNBROKEN_DASH = "–\N{WORD JOINER}"
COUNTED = {"free-units": "free unit", "re-rolls": "re-roll", "victims": "leader"}
BRIBES = {"hold-back": "holds back", "defect": "defects"}


@dataclass(frozen=True)
class Odds:
    id: str
    area: Area
    chance: str
    prize: str
    rows: list[tuple[str, str, str]]  # The faces, the result and its chance.
    notes: list[str]


def odds_of(id: str, house_rules: tuple[str, ...]) -> Odds:
    area = AREAS[id]
    if not odds.needs_roll(id, house_rules):
        note = "By house rule the higher bid is enough. It takes no roll, and is not one of your three."
        return Odds(id, area, "Certain", PRIZES[id], [], [note])
    rows = [
        (faces.replace("–", UNBROKEN_DASH), _result(row), in_words(odds.chance_of(area, row)))
        for faces, row in area.labelled_rows
    ]
    return Odds(id, area, in_words(odds.chance_of_anything(area)), PRIZES[id], rows, _notes(area))


def in_words(chance: Fraction) -> str:
    """In sixths wherever one die could give it, so that chances compare at a glance."""
    out_of = 6 if 6 % chance.denominator == 0 else chance.denominator
    return f"{chance * out_of} in {out_of}"


def mixed(number: Fraction) -> str:
    whole, part = divmod(number, 1)
    if not part:
        return str(whole)
    return f"{whole or ''}{GLYPHS[part]}" if part in GLYPHS else str(number)


def _result(row: Row) -> str:
    return f"{row.text}, {mixed(odds.amount(row))} on average" if row.effect == "re-rolls" else str(row.text)


def _notes(area: Area) -> list[str]:
    best = area.rows[-1].effect or ""
    if best in COUNTED:
        average = odds.average_amount(area)
        return [f"Over all six faces it averages {mixed(average)} {COUNTED[best]}{'s' * (average > 1)}."]
    if best not in BRIBES:
        return []
    outcomes = " and ".join(
        f"{BRIBES[row.effect]} {in_words(odds.chance_of(area, row) * odds.BRIBE_CHANCE)}"
        for row in area.rows
        if row.effect in BRIBES
    )
    return [
        f"The bribe waits for the first blunder by an enemy clan leader, and then takes only on "
        f"{odds.BRIBE_TAKES[0]}–{odds.BRIBE_TAKES[-1]}: {in_words(odds.BRIBE_CHANCE)}.",
        f"So if a leader blunders, he acts {in_words(odds.chance_of_anything(area) * odds.BRIBE_CHANCE)} "
        f"in all: he {outcomes}.",
    ]
