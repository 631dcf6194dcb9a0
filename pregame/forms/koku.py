"""Bidding, and the choices that the tables call for."""

from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.engine.game import Refused
from core.text.messages import Message
from core.ui.forms import WholeNumber, pick_one, pick_some
from pregame.forms.base import PregameForm
from pregame.presenters.odds import Odds, odds_of
from pregame.rules.allocation import SealBids, unspent
from pregame.rules.dirty_tricks import DelayClan, SendToGarrison, victim_of
from pregame.rules.figures import AREAS, FIGURES
from pregame.rules.forces import clan_units, unit_label
from pregame.rules.logistics import FreeUnit, TakeFreeUnits, free_types
from pregame.rules.ninja import PickVictims
from pregame.rules.state import Action, Force, enemy
from pregame.rules.tables import ChooseTables


class BidsForm(PregameForm):
    name, makes = "bids", SealBids
    # The koku that the player is being asked about.
    to_lose = 0

    def add_fields(self) -> None:
        sealed = self.seen.secrets.bids or {}
        for id, area in AREAS.items():
            self.fields[id] = WholeNumber(
                label=str(area.label), required=False, initial=sealed.get(id) or None
            )
            self.fields[id].widget.attrs |= {"placeholder": "0", "aria-label": str(area.label)}
        # Only the button that answers the question sends it, so Enter never agrees.
        self.fields["unspent"] = WholeNumber(required=False)

    @property
    def rows(self) -> list[tuple[Odds, Any]]:
        return [(odds_of(id, self.board.terms.house_rules), self[id]) for id in AREAS]

    def action(self) -> Action:
        bids = {area: self.cleaned_data[area] or 0 for area in AREAS}
        left = unspent(self.board, self.side, bids)
        if left >= FIGURES.least_bid and left > (self.cleaned_data["unspent"] or 0):
            self.to_lose = left
            raise Refused("pregame.unspent", "unspent", koku=left)
        return SealBids(bids)


class ChooseTablesForm(PregameForm):
    name, makes = "choice", ChooseTables

    def add_fields(self) -> None:
        label = "{} <small><b>{}:</b> {}</small>"
        choices = (
            (each.area.id, format_html(label, each.area.label, each.chance, each.gain)) for each in self.odds
        )
        self.fields["areas"] = pick_some(_("Areas to roll"), choices, coerce=str)

    @property
    def odds(self) -> list[Odds]:
        return [odds_of(id, self.board.terms.house_rules) for id in self.force.to_roll]

    def action(self) -> Action:
        return ChooseTables(tuple(self.cleaned_data["areas"]))


class FreeUnitsForm(PregameForm):
    name, makes = "logistics", TakeFreeUnits

    def add_fields(self) -> None:
        types = [(unit.id, unit.name) for unit in free_types(self.board, self.side)]
        for n in range(self.force.result("logistics").count):
            self.fields[f"type{n}"] = pick_one(
                _("Free unit %(number)s") % {"number": n + 1},
                [*types, ("", _("None: decline it"))],
                coerce=str,
                required=False,
                initial=types[0][0] if types else "",
                widget=forms.Select,
            )
            self.fields[f"clan{n}"] = pick_one(
                _("Clan for unit %(number)s") % {"number": n + 1}, _clans(self.force), widget=forms.Select
            )

    def action(self) -> Action:
        given, won = self.cleaned_data, range(self.force.result("logistics").count)
        return TakeFreeUnits(
            tuple(FreeUnit(given[f"type{n}"], given[f"clan{n}"]) for n in won if given[f"type{n}"])
        )


class GarrisonForm(PregameForm):
    name, makes = "garrison", SendToGarrison

    def add_fields(self) -> None:
        army = self.force.army
        units = ((unit.id, unit_label(unit, army, self.board.catalogue)) for unit in clan_units(army))
        self.fields["unit"] = pick_one(_("Unit to send"), units)


class DelayForm(PregameForm):
    name, makes = "delay", DelayClan

    def add_fields(self) -> None:
        self.fields["clan"] = pick_one(
            _("Clan to delay"), _clans(self.board.sides[victim_of(self.board, "delay") or 0])
        )


class VictimsForm(PregameForm):
    name, makes = "ninja", PickVictims

    def add_fields(self) -> None:
        count = self.force.result("ninja").count
        label = ngettext("Pick %(count)s clan leader", "Pick %(count)s clan leaders", count) % {
            "count": count
        }
        self.fields["clans"] = pick_some(label, _clans(self.board.sides[enemy(self.side)]))

    def action(self) -> Action:
        return PickVictims(tuple(self.cleaned_data["clans"]))


def _clans(force: Force) -> list[tuple[int, str]]:
    code = "pregame.clan-on-paper" if force.on_paper else "pregame.clan-with-units"
    return [
        (clan.id, str(Message(code, leader=clan.leader, rating=clan.rating, count=len(clan.units))))
        for clan in force.army.clans
    ]
