"""Short ways to write down a list."""

import itertools
import json
from pathlib import Path

from hypothesis import strategies as st

from armies.formats import read_list
from armies.rules.army import HOUSE_RULES, Army, Clan, General, Unit
from armies.rules.catalogue import standard_catalogue
from armies.rules.restrictions import judge
from core.text.messages import Message

EXAMPLES = Path(__file__).parent.parent / "examples"
CATALOGUE = standard_catalogue()
TAKEDA_TEXT = (EXAMPLES / "takeda.txt").read_text("utf-8")

_ids = itertools.count(1)


def example(name):
    return read_list((EXAMPLES / name).read_bytes()).army


def document(**changes):
    """The Takeda example as JSON, with some keys replaced."""
    return json.dumps(json.loads((EXAMPLES / "takeda.json").read_bytes()) | changes, indent=1).encode()


def unit(type, *options, count=1):
    return Unit(next(_ids), type, count, options)


def army_of(faction, *units, guards=None, **choices):
    """One clan of rating 8 under a general, who has Foot Hatamoto if he is a daimyo."""
    if guards is None:
        guards = [] if faction == "ikko-ikki" else [unit("hatamoto-foot")]
    choices.setdefault("clans", (Clan(next(_ids), units=units),))
    return Army("Test", faction, general=General(units=tuple(guards)), **choices)


def flat(value):
    """A message as its code, less the namespace, followed by the values of its fields."""
    if isinstance(value, Message):
        return (value.code.removeprefix("army."), *map(flat, value.params.values()))
    return tuple(map(flat, value)) if isinstance(value, tuple) else value


def codes(army):
    return [violation.code for violation in judge(army, CATALOGUE).violations]


# Names that a reader, a spreadsheet or a forum might take for something else.
AWKWARD = [
    *(
        "武田 Ōtomo ?/\\&:#%*",
        "<b>x</b>",
        "=1+1",
        "'=1",
        "+1",
        "@x",
        "a;=1",
        "007",
        "[b]",
        "[/b]",
        "**x**",
        "- x",
    ),
    *(
        "Clan: x",
        "Faction: Mori",
        "Notes:",
        "Total",
        "General",
        "Ronin",
        "Ambush",
        "none",
        "2x",
        "(rating 7)",
    ),
    *(
        "120 pts",
        " - 12",
        '"',
        '"x"',
        "“x”",
        "'",
        "```",
        "{",
        '{"format":',
        "{ronin}",
        "\\",
        "\\n",
        "\\u0041",
    ),
    *(" ", "\xa0", "\u200b", "\ufeff", "\u2028", "| x", "Unit,Count", ",", ";", "sep=;", "%PDF-", "---", "x"),
]
_pieces = st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=["Cc", "Cs"]), max_size=8)
names = st.lists(_pieces, max_size=3).map("".join)
notes = st.lists(
    _pieces | st.just("\n") | st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=8
).map("".join)


@st.composite
def armies(draw):
    """Any list that can be stored, legal or not, numbered as a reader numbers it."""
    ids = itertools.count(1)

    def some(values, most, **options):
        return tuple(draw(st.lists(st.sampled_from(list(values)), max_size=most, **options)))

    def units():
        return tuple(
            Unit(
                next(ids), type, draw(st.integers(1, 9)), some(CATALOGUE.option, 3, unique=True), draw(names)
            )
            for type in some(CATALOGUE.unit, 3)
        )

    return Army(
        name=draw(names.filter(str.strip)),
        faction=draw(st.sampled_from(list(CATALOGUE.faction))),
        limit=draw(st.none() | st.integers(0, 2000)),
        general=General(draw(names), units()),
        clans=tuple(Clan(next(ids), draw(names), rating, units()) for rating in some([7, 8], 3)),
        stratagems=some(CATALOGUE.stratagem, 4),
        house=draw(names),
        notes=draw(notes),
        house_rules=some(HOUSE_RULES, 2, unique=True),
    )
