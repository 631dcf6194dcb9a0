"""The clash, the players' cards, the moves on a set-up's page, and the dice count."""

from typing import Any

from django import forms
from django.http import QueryDict

from battles.banzai.rules import board, combat, tables
from battles.banzai.rules.aftermath import Aftermath
from battles.banzai.rules.board import Hex
from battles.banzai.rules.clash import NAMES, SIDES, Clash, Force, Leader
from battles.banzai.rules.game import Action, EnterCards, Roll, State
from battles.banzai.rules.solo import Solo
from battles.banzai.rules.troops import DECK_NAMES, Entry
from sengoku.accounts.models import new_token
from sengoku.play.forms import MoveForm
from sengoku.play.taps import TapForm
from sengoku.ui.forms import WholeNumber, pick_one

KEYS = ("oda", "anti")
MOST_COUNTERS = 99
MOST_LEADERS, LEADERS_IN_SIGHT, NAME_LENGTH = 8, 1, 30
LINES_TO_A_CARD = 6
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th")


def _menu(label: str, choices: Any, coerce: Any = str, **options: Any) -> forms.Field:
    return pick_one(label, choices, coerce, widget=forms.Select({"aria-label": label}), **options)


def _counters(label: str) -> forms.Field:
    return WholeNumber(label=label, min_value=1, max_value=MOST_COUNTERS, initial=4)


class ClashForm(forms.Form):
    attacker = pick_one("Who entered the area, and so attacks?", enumerate(NAMES), initial=0)
    siege = forms.BooleanField(label="It is a siege", required=False)
    honor_from_six = forms.BooleanField(label="6 to 10 honor tokens, not 5 to 10", required=False)
    figures = WholeNumber(label="Figures a unit", min_value=1, max_value=9, initial=4)
    nonce = forms.CharField(widget=forms.HiddenInput, required=False, initial=new_token)

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, use_required_attribute=False)
        ranks = [("", "Nobody"), ("samurai", "Samurai"), ("daimyo", "Daimyo")]
        for key, side in zip(KEYS, NAMES, strict=True):
            self.fields[f"{key}_counters"] = _counters("Soldier counters")
            self.fields[f"{key}_cut_off"] = forms.BooleanField(label="Out of communication", required=False)
            for number in range(1, MOST_LEADERS + 1):
                who, prefix = f"{side} leader {number}", f"{key}_{number}"
                self.fields[f"{prefix}_name"] = forms.CharField(
                    required=False,
                    max_length=NAME_LENGTH,
                    widget=forms.TextInput({"aria-label": f"{who}: name", "placeholder": "Optional"}),
                )
                first = "samurai" if number == 1 else ""
                self.fields[f"{prefix}_rank"] = _menu(f"{who}: rank", ranks, required=False, initial=first)
                self.fields[f"{prefix}_bravery"] = _menu(
                    f"{who}: bravery", [(n, n) for n in range(10)], int, required=False, initial=1
                )

    def sides(self) -> list[dict[str, Any]]:
        sides = []
        for key, name in zip(KEYS, NAMES, strict=True):
            rows = [
                [self[f"{key}_{number}_{part}"] for part in ("rank", "name", "bravery")]
                for number in range(1, MOST_LEADERS + 1)
            ]
            more = rows[LEADERS_IN_SIGHT:]
            sides.append(
                {
                    "key": key,
                    "name": name,
                    "counters": self[f"{key}_counters"],
                    "cut_off": self[f"{key}_cut_off"],
                    "leaders": rows[:LEADERS_IN_SIGHT],
                    "more": more,
                    "more_in_use": any(row[0].value() or row[1].value() or row[2].errors for row in more),
                }
            )
        return sides

    def clash(self) -> Clash:
        data = self.cleaned_data
        forces = (self._force(0), self._force(1))
        return Clash(forces, data["attacker"], data["siege"], data["honor_from_six"], data["figures"])

    def _force(self, side: int) -> Force:
        data, key, leaders = self.cleaned_data, KEYS[side], []
        for number in range(1, MOST_LEADERS + 1):
            name, rank, bravery = (data[f"{key}_{number}_{part}"] for part in ("name", "rank", "bravery"))
            # Somebody with a name and no rank is a samurai.
            if name or rank:
                name = name or f"{NAMES[side]} leader {number}"
                leaders.append(Leader(name, rank == "daimyo", bravery or 0))
        return Force(data[f"{key}_counters"], tuple(leaders), not data[f"{key}_cut_off"])


class RollForm(TapForm[State, Action]):
    name, makes = "roll", Roll

    def read(self, *parts: Any) -> Action:
        return Roll(*parts)


class SoloForm(TapForm[State, Action]):
    name, makes = "solo", Solo

    def read(self, *parts: Any) -> Action:
        return Solo(*parts)


class AftermathForm(MoveForm[State, Action]):
    name, makes = "aftermath", Aftermath

    def add_fields(self) -> None:
        self.fields["victor"] = pick_one("Who won?", enumerate(NAMES))
        if not self.seen.clash:
            self.fields.update({key: _counters(f"{NAMES[side]}'s counters") for side, key in enumerate(KEYS)})

    def action(self) -> Action:
        data, clash = self.cleaned_data, self.seen.clash
        oda, anti = (force.counters for force in clash.forces) if clash else (data[key] for key in KEYS)
        return Aftermath(data["victor"], (oda, anti))


class CardsForm(MoveForm[State, Action]):
    """Each player reads his cards from his own edge, so Anti-Oda's left is the map's right."""

    name, makes = "cards", EnterCards

    def add_fields(self) -> None:
        assert self.seen.setup
        # Shortened, or a phone would show two kinds of green mercenary alike.
        short = (name.replace(" mercenary ", " merc. ").capitalize() for name in tables.SHOWN)
        shown = [("", "No unit"), *zip(tables.SHOWN, short, strict=True)]
        for side in SIDES:
            for section, title in _cards(side):
                hexes = [("", "Any hex"), *_hexes(side, section)]
                entered = [
                    e for e in self.seen.setup.troops.entered if (e.side, e.section) == (side, section)
                ]
                for number, prefix in enumerate(_lines(side, section)):
                    was = entered[number] if number < len(entered) else Entry(side, section, "")
                    label = f"{NAMES[side]}, {title.lower()}, unit {number + 1}"
                    self.fields[prefix] = _menu(label, shown, required=False, initial=was.shown)
                    self.fields[f"{prefix}_at"] = _menu(
                        f"{label}: hex", hexes, required=False, initial=_key(was.at) if was.at else ""
                    )

    def sides(self) -> list[dict[str, Any]]:
        assert self.seen.setup
        return [
            {
                "name": NAMES[side],
                "deck": f"{DECK_NAMES[side]} deck {self.seen.setup.decks[side]}",
                "cards": [
                    (title, [(self[line], self[f"{line}_at"]) for line in _lines(side, section)])
                    for section, title in _cards(side)
                ],
            }
            for side in SIDES
        ]

    def clean(self) -> None:
        for name, value in list(self.cleaned_data.items()):
            if name.endswith("_at") and value and self.cleaned_data.get(name.removesuffix("_at")) == "":
                self.add_error(name.removesuffix("_at"), "Say which unit is on that hex.")

    def action(self) -> Action:
        data, hexes = self.cleaned_data, {_key(at): at for at in board.HEXES}
        return EnterCards(
            tuple(
                Entry(side, section, data[line], hexes.get(data[f"{line}_at"]))
                for side in SIDES
                for section, _ in _cards(side)
                for line in _lines(side, section)
                if data[line]
            )
        )


def _cards(side: int) -> list[tuple[str, str]]:
    sections = board.SECTIONS[::-1] if side else board.SECTIONS
    return list(zip(sections, ("Left flank", "Centre", "Right flank"), strict=True))


def _lines(side: int, section: str) -> list[str]:
    return [f"{KEYS[side]}_{section}_{number}" for number in range(1, LINES_TO_A_CARD + 1)]


def _key(at: Hex) -> str:
    return f"{at.row}-{at.col}"


def _hexes(side: int, section: str) -> list[tuple[str, str]]:
    """The side's panel and the seams beside it, named as that player sees them."""
    left, right = (board.EAST, board.WEST) if side else (board.WEST, board.EAST)
    panel = board.PANELS[f"{('bottom', 'top')[side]} {section}"]
    named = []
    for depth, rank in enumerate(("Back", *ORDINALS[1:]), 1):
        row = sorted((at for at in panel if board.depth(side, at) == depth), reverse=bool(side))
        places = list(zip(row, ORDINALS, strict=False))
        if depth % 2 == 0:
            places = [(board.step(row[0], left), "left seam"), *places]
            places.append((board.step(row[-1], right), "right seam"))
        named += [(_key(at), f"{rank} row, {place}") for at, place in places if board.on_board(at)]
    return named


class CountForm(forms.Form):
    usual = WholeNumber(label="Its usual dice", min_value=0, max_value=20, initial=3)
    down = WholeNumber(label="Figures down", min_value=0, max_value=9, initial=0)
    against = pick_one(
        "It attacks the enemy's", [(way, way.capitalize()) for way in combat.EXTRA_DICE], str, initial="front"
    )

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="count-%s", use_required_attribute=False)

    def count(self) -> combat.Count | None:
        if not self.is_valid():
            return None
        data = self.cleaned_data
        return combat.count_dice(data["usual"], data["against"], data["down"])


AIDS = (SoloForm, AftermathForm)
