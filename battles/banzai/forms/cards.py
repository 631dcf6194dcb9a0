"""The troops on the players' own cards."""

from typing import Any

from battles.banzai.forms.fields import KEYS, menu
from battles.banzai.rules import board, tables
from battles.banzai.rules.board import Hex
from battles.banzai.rules.clash import NAMES, SIDES
from battles.banzai.rules.game import Action, EnterCards, State
from battles.banzai.rules.troops import DECK_NAMES, Entry
from core.engine.forms import MoveForm

LINES_TO_A_CARD = 6
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th")


class CardsForm(MoveForm[State, Action]):
    """Each player reads his cards from his own edge, so Anti-Oda's left is the map's right."""

    name, makes = "cards", EnterCards

    def add_fields(self) -> None:
        # Shortened, or a phone would show two kinds of green mercenary alike.
        short = (name.replace(" mercenary ", " merc. ").capitalize() for name in tables.SHOWN)
        shown = [("", "No unit"), *zip(tables.SHOWN, short, strict=True)]
        for side in SIDES:
            for section, title in _cards(side):
                hexes = [("", "Any hex"), *_hexes(side, section)]
                entered = [e for e in self.seen.entries if (e.side, e.section) == (side, section)]
                for number, prefix in enumerate(_lines(side, section)):
                    was = entered[number] if number < len(entered) else Entry(side, section, "")
                    label = f"{NAMES[side]}, {title.lower()}, unit {number + 1}"
                    self.fields[prefix] = menu(label, shown, required=False, initial=was.shown)
                    self.fields[f"{prefix}_at"] = menu(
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
