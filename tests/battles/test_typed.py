"""Reading an army that a player types in."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armies.rules.limits import TOO_MANY_UNITS
from battles.companion.forms.muster import EXAMPLE
from battles.companion.rules.forces import TypedCommand, TypedUnit, typed_force
from battles.companion.typed import reader
from battles.companion.typed.reader import Unreadable, write_commands

HORSE, SPEARS = TypedUnit("Mounted samurai", "samurai", 4, True), TypedUnit("Spears", "ashigaru", 3)
ARMY = (
    TypedCommand("Shingen", 9, (TypedUnit("Hatamoto", "hatamoto"),)),
    TypedCommand("Baba", 8, (HORSE, HORSE, SPEARS)),
)


def read_commands(text):
    return reader.read_commands(text).commands


@pytest.mark.parametrize(
    "text",
    [
        "Shingen (9):\n- Hatamoto\nBaba:\n- 2 Mounted samurai\n- Spears (strength 3)",
        "Shingen, rating 9: hatamoto\r\nBaba: 2x mounted samurai; spears, strength 3\r\n",
        "\nShingen (rating: 9)\n\tHatamoto\nBaba\n   Mounted   samurai x2\n   Spears [3]",
        "Shingen (9)\nHatamoto\n\nBaba\n2 × Mounted samurai\nSpears SP: 3",
        "General: Shingen (9)\n• 1 Hatamoto\nClan: Baba\n* 2 units of mounted samurai\n* Spears (3)",
    ],
)
def test_it_reads_an_army_as_people_write_one(text):
    assert read_commands(text) == ARMY


@pytest.mark.parametrize(
    ("name", "troops", "horse"),
    [
        ("Sōhei cavalry", "monks", True),
        ("WARRIOR MONKS", "monks", False),
        ("Mounted hatamoto samurai", "hatamoto", True),
        ("Rōnin", "ronin", False),
        ("Monkey banner men (spears, bows)", "ashigaru", False),
    ],
)
def test_a_units_name_says_what_it_is(name, troops, horse):
    assert read_commands(f"A:\nB: {name}")[1].units == (TypedUnit(name, troops, 4, horse),)


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("- Samurai\nA:\nB:", [(1, "battle.typed.general-first")]),
        (
            "A (1):\n- Monks\n\n: Monks\nB: Monks (21)",
            [(1, "battle.typed.rating"), (4, "battle.typed.unnamed-commander"), (5, "battle.typed.strength")],
        ),
        ("A: 400 monks\nB: 999999999 monks", [(2, TOO_MANY_UNITS.code)]),
        (f"A:\nB: {'9' * 5000} monks", [(2, "battle.typed.too-long")]),
        ("A:\nB:\n- 3", [(3, "battle.typed.unnamed-unit")]),
    ],
)
def test_each_fault_has_its_line(text, faults):
    with pytest.raises(Unreadable) as caught:
        read_commands(text)
    assert [(each.params["line"], each.params["fault"].code) for each in caught.value.faults] == faults


def test_a_general_alone_is_no_army():
    with pytest.raises(Unreadable) as caught:
        read_commands("A: samurai")
    assert [each.code for each in caught.value.faults] == ["battle.typed.one-commander"]


def test_what_was_brought_can_be_typed_in_again():
    force = typed_force("Takeda", read_commands(EXAMPLE), 0)
    assert len(force.units) == 9
    assert typed_force("Takeda", read_commands(write_commands(force)), 0) == force


@given(
    st.lists(
        st.sampled_from(["A:", "\n", "- ", "2", "x", " ", "(", ")", ",", "monks", "rating", "٣", "\x1f", "ß"])
    )
)
def test_whatever_is_read_makes_a_force(pieces):
    with suppress(Unreadable):
        commands = read_commands("Shingen:\nBaba:\n" + "".join(pieces))
        assert len(typed_force("An army", commands, 0).commands) >= 2
