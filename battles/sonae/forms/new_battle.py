"""The forms that begin a battle: Sekigahara, or one of the players' own."""

import random
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from battles.sonae.rules import scenario
from battles.sonae.rules.deployment import new_battle, random_terrain
from battles.sonae.rules.scenario import DEPTHS, WIDTHS, Army, Lord, Scenario, sekigahara
from battles.sonae.rules.state import BASES, SIDES, Board
from core.accounts.forms import NameForm
from core.accounts.models import Player
from core.engine.play_mode import play_mode_fields
from core.text.messages import Message
from core.ui.forms import WholeNumber, pick_one
from pregame.rules.figures import PIECES
from pregame.rules.shapes import Table

GROUNDS = {"screen": _("On the screen"), "figures": _("With figures on a real table, and no map here")}
ARMIES = ("Takeda", "Uesugi")
LORDS = (
    "Takeda Yamagata Baba Naito Kosaka Sanada Obu Anayama Oyamada Hara Morozumi Akiyama",
    "Uesugi Kakizaki Naoe Amakasu Honjo Irobe Murakami Shibata Yasuda Nakajo Saito Takanashi",
)
USUAL_SONAE = 5
USUAL_TERRAIN = {"steep-hill": 1, "gentle-hill": 1, "forest": 2}
NAME_LENGTH = 20
MOST_OF_A_KIND = 9


class SekigaharaForm(NameForm):
    side = pick_one(_("Your side"), enumerate((_("The first army"), _("The second army"))), initial=0)
    ground = pick_one(_("Where do you fight?"), GROUNDS.items(), str, initial="screen", required=False)
    lower_loses = forms.BooleanField(
        label=_("House rule: the lower side of an assault always loses a base"), required=False
    )

    def __init__(self, data: QueryDict | None, player: Player | None) -> None:
        initial = {"name": player.name if player else "", "opponent": "computer"}
        super().__init__(data, initial=initial, use_required_attribute=False)
        self.fields.update(play_mode_fields())

    def clean(self) -> None:
        if not self.mapped and self.cleaned_data.get("opponent") == "computer":
            self.add_error(
                "ground", _("The computer needs the map. Play on the screen, or against a friend.")
            )

    @property
    def mapped(self) -> bool:
        return self.cleaned_data.get("ground") != "figures"

    def board(self) -> Board:
        """Returns the battle as it begins, or raises Refused."""
        return new_battle(sekigahara(), mapped=self.mapped, lower_loses=self.cleaned_data["lower_loses"])


class OwnBattleForm(SekigaharaForm):
    """Its fields are named as the rules name a scenario's parts. Sonae beyond an army's count are ignored."""

    title = forms.CharField(label=_("Name of the battle"), max_length=40, initial="Kawanakajima")
    table = WholeNumber(label=_("Width, inches"), min_value=WIDTHS[0], max_value=WIDTHS[1], initial=48)
    depth = WholeNumber(label=_("Depth, inches"), min_value=DEPTHS[0], max_value=DEPTHS[1], initial=36)
    last_turn = WholeNumber(label=_("Night falls after turn"), initial=scenario.LAST_TURN)

    def __init__(self, data: QueryDict | None, player: Player | None) -> None:
        super().__init__(data, player)
        fields = self.fields
        for kind, piece in PIECES.items():
            fields[kind] = _count(piece.label, 0, piece.most, USUAL_TERRAIN.get(kind, 0))
        for side in SIDES:
            fields[f"army-{side}"] = forms.CharField(
                label=_("Army's name"), max_length=NAME_LENGTH, initial=ARMIES[side]
            )
            fields[f"count-{side}"] = _count(_("Sonae"), 1, scenario.MOST_SONAE, USUAL_SONAE)
            for index, name in enumerate(LORDS[side].split()):
                self._add_lord(f"lord-{side}-{index}", Lord(name, samurai=2 if index else 3))

    def _add_lord(self, key: str, usual: Lord) -> None:
        self.fields[key] = forms.CharField(label=_("Lord"), max_length=NAME_LENGTH, initial=usual.name)
        self.fields[f"{key}-quality"] = pick_one(
            _("Quality"), [(3, "3+"), (4, _("4+, in doubt"))], initial=usual.quality, widget=forms.Select
        )
        for base in BASES:
            label = capfirst(str(Message(f"sonae.base.{base}")))
            self.fields[f"{key}-{base}"] = _count(label, 0, MOST_OF_A_KIND, getattr(usual, base))

    def clean(self) -> None:
        super().clean()
        for side in SIDES:
            for lord in self.lords(side)[self.cleaned_data.get(f"count-{side}", 0) :]:
                for field in lord:
                    self.errors.pop(field.name, None)

    def lords(self, side: int) -> list[list[forms.BoundField]]:
        """Lists each lord's fields: his name, his Quality, and his bases of each kind."""
        keys = (f"lord-{side}-{index}" for index in range(scenario.MOST_SONAE))
        return [[self[key], *(self[f"{key}-{part}"] for part in ("quality", *BASES))] for key in keys]

    @property
    def terrain(self) -> list[forms.BoundField]:
        return [self[kind] for kind in PIECES]

    def board(self) -> Board:
        given, mapped = self.cleaned_data, self.mapped
        table = Table(given["table"], given["depth"])
        kinds = [kind for kind in PIECES for _ in range(given[kind]) if mapped]
        terrain = random_terrain(table, random.SystemRandom(), kinds)
        battle = Scenario(given["title"], (self._army(0), self._army(1)), table, terrain, given["last_turn"])
        return new_battle(battle, mapped=mapped, lower_loses=given["lower_loses"], deploying=True)

    def _army(self, side: int) -> Army:
        given = self.cleaned_data
        lords = []
        for index, fields in enumerate(self.lords(side)[: given[f"count-{side}"]]):
            name, quality, samurai, ashigaru, arquebus, bow = (given[field.name] for field in fields)
            lords.append(Lord(name, samurai, ashigaru, arquebus, bow, quality, commander=not index))
        return Army(given[f"army-{side}"], tuple(lords))


def _count(label: Any, least: int, most: int, usual: int) -> forms.Field:
    return pick_one(label, [(n, str(n)) for n in range(least, most + 1)], initial=usual, widget=forms.Select)
