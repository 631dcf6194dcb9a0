"""The troops on the players' own cards."""

from django.forms import BoundField
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from battles.banzai.forms.clash import KEYS, menu
from battles.banzai.rules import board, tables
from battles.banzai.rules.board import Hex
from battles.banzai.rules.clash import NAMES, SIDES
from battles.banzai.rules.game import Action, EnterCards, State
from battles.banzai.rules.troops import Entry
from core.engine.forms import MoveForm

LINES_TO_A_CARD = 6


class CardsForm(MoveForm[State, Action]):
    """Each player reads his cards from his own edge, so Anti-Oda's left is the map's right."""

    name, makes = "cards", EnterCards

    def add_fields(self) -> None:
        # Shortened, or a phone would show two kinds of green mercenary alike.
        short = {
            "green mercenary crossbows": _("Green merc. crossbows"),
            "blue mercenary infantry": _("Blue merc. infantry"),
            "green mercenary infantry": _("Green merc. infantry"),
        }
        units = ((n, short.get(n) or capfirst(str(tables.term(n)))) for n in tables.SHOWN)
        shown = [("", _("No unit")), *units]
        for side in SIDES:
            for section, _title, card in _cards(side):
                hexes = [("", _("Any hex")), *_hexes(side, section)]
                entered = [e for e in self.seen.entries if (e.side, e.section) == (side, section)]
                for number, prefix in enumerate(_lines(side, section)):
                    was = entered[number] if number < len(entered) else Entry(side, section, "")
                    names = {"army": NAMES[side], "card": card, "number": number + 1}
                    label = _("%(army)s, %(card)s, unit %(number)d") % names
                    self.fields[prefix] = menu(label, shown, initial=was.shown)
                    label = _("%(army)s, %(card)s, unit %(number)d: hex") % names
                    self.fields[f"{prefix}_at"] = menu(label, hexes, initial=_key(was.at) if was.at else "")

    def cards(self, side: int) -> list[tuple[str, list[tuple[BoundField, BoundField]]]]:
        """Lists each card's title, and the unit and hex of each of its lines."""
        return [
            (title, [(self[line], self[f"{line}_at"]) for line in _lines(side, section)])
            for section, title, _card in _cards(side)
        ]

    def clean(self) -> None:
        for name, value in list(self.cleaned_data.items()):
            if name.endswith("_at") and value and self.cleaned_data.get(name.removesuffix("_at")) == "":
                self.add_error(name.removesuffix("_at"), _("Say which unit is on that hex."))

    def action(self) -> Action:
        data, hexes = self.cleaned_data, {_key(at): at for at in board.HEXES}
        return EnterCards(
            tuple(
                Entry(side, section, data[line], hexes.get(data[f"{line}_at"]))
                for side in SIDES
                for section, _title, _card in _cards(side)
                for line in _lines(side, section)
                if data[line]
            )
        )


def _cards(side: int) -> list[tuple[str, str, str]]:
    """Each card's section of the map, its title, and its name within a sentence."""
    titles = (_("Left flank"), _("Centre"), _("Right flank"))
    names = (_("left flank"), _("centre"), _("right flank"))
    return list(zip(board.SECTIONS[::-1] if side else board.SECTIONS, titles, names, strict=True))


def _lines(side: int, section: str) -> list[str]:
    return [f"{KEYS[side]}_{section}_{number}" for number in range(1, LINES_TO_A_CARD + 1)]


def _key(at: Hex) -> str:
    return f"{at.row}-{at.col}"


def _hexes(side: int, section: str) -> list[tuple[str, str]]:
    """The side's panel and the seams beside it, named as that player sees them."""
    left, right = (board.EAST, board.WEST) if side else (board.WEST, board.EAST)
    panel = board.PANELS[f"{('bottom', 'top')[side]} {section}"]
    ranks = (_("Back row"), _("2nd row"), _("3rd row"), _("4th row"), _("5th row"))
    ordinals, label = (_("1st"), _("2nd"), _("3rd"), _("4th")), _("%(row)s, %(hex)s")
    named = []
    for depth, rank in enumerate(ranks, 1):
        row = sorted((at for at in panel if board.depth(side, at) == depth), reverse=bool(side))
        places = list(zip(row, ordinals, strict=False))
        if depth % 2 == 0:
            places = [(board.step(row[0], left), _("left seam")), *places]
            places.append((board.step(row[-1], right), _("right seam")))
        named += [
            (_key(at), label % {"row": rank, "hex": place}) for at, place in places if board.on_board(at)
        ]
    return named
