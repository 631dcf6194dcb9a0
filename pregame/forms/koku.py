"""Bidding, and the choices that the tables call for. Each choice opens with the computer's answer picked."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.engine.game import Refused
from core.text.messages import Message
from core.ui.forms import WholeNumber, pick_one, pick_some
from pregame.forms.base import PregameForm
from pregame.presenters.odds import Odds, odds_of
from pregame.rules.allocation import SealBids, shared, step_of, unspent
from pregame.rules.computer import troops
from pregame.rules.computer.worth import best_tables
from pregame.rules.dirty_tricks import DelayClan, SendToGarrison, garrison_choices, victim_of
from pregame.rules.figures import AREAS, FIGURES
from pregame.rules.logistics import FreeUnit, TakeFreeUnits, free_types
from pregame.rules.ninja import PickVictims
from pregame.rules.state import Action, Force, enemy
from pregame.rules.tables import ChooseTables

Id = TypeVar("Id")


class BidsForm(PregameForm):
    """An area that is backed and has no figure takes a share of the chest, which its placeholder shows."""

    name, makes = "bids", SealBids
    shares_draft = True
    # The koku that the player is being asked about.
    to_lose = 0

    def add_fields(self) -> None:
        sealed = self.seen.secrets.bids or {}
        backed = [id for id in AREAS if sealed.get(id)]
        # Even shares go back to being shares, so that one more tap divides the chest again.
        exact = {} if sealed == shared(self.board, self.side, backed, {}) else sealed
        self.fields["back"] = pick_some(_("Areas to back"), ((id, id) for id in AREAS), coerce=str)
        self.fields["back"].initial = backed
        for id, area in AREAS.items():
            self.fields[id] = WholeNumber(
                label=str(area.label), required=False, initial=exact.get(id) or None
            )
            self.fields[id].widget.attrs["aria-label"] = str(area.label)
        # Only the button that answers the question sends it, so Enter never agrees.
        self.fields["unspent"] = WholeNumber(required=False)
        if self.is_bound:
            self._empty_unticked()

    def _empty_unticked(self) -> None:
        """Taking a tick off empties its box, as bids.js does. The page says which ticks it was drawn with."""
        self.data = data = self.data.copy()  # type: ignore[attr-defined]
        for id in {*data.get("ticked", "").split()} - {*(self["back"].value() or ())}:
            if id in AREAS:
                data[id] = ""

    @property
    def limits(self) -> dict[str, int]:
        """What bids.js needs to share the chest as the rules do."""
        return {
            "chest": self.force.chest,
            "least": FIGURES.least_bid,
            "unit": step_of(self.board),
            "stride": FIGURES.bid_step,
        }

    @property
    def odds(self) -> list[Odds]:
        return [odds_of(id, self.board.terms.house_rules) for id in AREAS]

    @property
    def rows(self) -> list[tuple[Odds, bool, Any]]:
        """Each area, whether it is backed, and its figure."""
        bids = self._bids()
        for id in AREAS:
            share = 0 if self[id].value() else min(bids[id], self.force.chest)
            self.fields[id].widget.attrs["placeholder"] = str(share)
        return [(odds, bool(bids[id]), self[id]) for id, odds in zip(AREAS, self.odds, strict=True)]

    def action(self) -> Action:
        bids = self._bids()
        left = unspent(self.board, self.side, bids)
        if left >= FIGURES.least_bid and left > (self.cleaned_data["unspent"] or 0):
            self.to_lose = left
            raise Refused("pregame.unspent", "unspent", koku=left)
        return SealBids(bids)

    def _bids(self) -> dict[str, int]:
        """What the form shows, which may be a refused post or a partner's half-typed draft."""
        exact = {}
        for id in AREAS:
            with suppress(forms.ValidationError):
                if (koku := self.fields[id].to_python(self[id].value())) is not None:
                    exact[id] = koku
        return shared(self.board, self.side, self["back"].value() or (), exact)


class ChooseTablesForm(PregameForm):
    name, makes = "choice", ChooseTables

    def add_fields(self) -> None:
        best = best_tables(self.force.to_roll)
        tiles = ((each.area.id, _tile(each.area.label, each.in_short)) for each in self.odds)
        self.fields["areas"] = pick_some(_("Areas to roll"), _first(best, tiles), coerce=str)
        self.fields["areas"].initial = best

    @property
    def odds(self) -> list[Odds]:
        return [odds_of(id, self.board.terms.house_rules) for id in self.force.to_roll]

    def action(self) -> Action:
        return ChooseTables(tuple(self.cleaned_data["areas"]))


class FreeUnitsForm(PregameForm):
    name, makes = "logistics", TakeFreeUnits

    def add_fields(self) -> None:
        types = [(unit.id, unit.name) for unit in free_types(self.board, self.side)]
        clans = [(clan.id, clan.leader) for clan in self.force.army.clans]
        best = troops.free_units(self.board, self.side)
        for n in range(self.won):
            self.fields[f"type{n}"] = pick_one(
                _("Free unit %(number)s") % {"number": n + 1},
                [*types, ("", _("None: decline it"))],
                coerce=str,
                required=False,
                initial=best[n].type if best else "",
                widget=forms.Select,
            )
            self.fields[f"clan{n}"] = pick_one(
                _("Clan for unit %(number)s") % {"number": n + 1},
                clans,
                initial=best[n].clan if best else None,
                widget=forms.Select,
            )

    @property
    def won(self) -> int:
        return self.force.result("logistics").count

    def action(self) -> Action:
        given = self.cleaned_data
        return TakeFreeUnits(
            tuple(
                FreeUnit(given[f"type{n}"], given[f"clan{n}"]) for n in range(self.won) if given[f"type{n}"]
            )
        )


class GarrisonForm(PregameForm):
    name, makes = "garrison", SendToGarrison

    def add_fields(self) -> None:
        army, best = self.force.army, troops.cheapest_unit(self.board, self.side)
        leaders = {unit.id: clan.leader for clan in army.clans for unit in clan.units}
        tiles = (
            (
                unit.id,
                _tile(
                    unit.name or self.board.catalogue.unit[unit.type].name,
                    Message(
                        "pregame.unit-of",
                        leader=leaders[unit.id],
                        count=troops.cost(self.board, self.side, unit),
                    ),
                ),
            )
            for unit in garrison_choices(army)
        )
        self.fields["unit"] = pick_one(_("Unit to send"), _first([best], tiles), initial=best)


class DelayForm(PregameForm):
    name, makes = "delay", DelayClan

    def add_fields(self) -> None:
        self.victim = victim_of(self.board, "delay") or 0
        best = troops.clan_to_delay(self.board, self.side)
        tiles = _first([best], _clans(self.board.sides[self.victim]))
        self.fields["clan"] = pick_one(_("Clan to delay"), tiles, initial=best)


class VictimsForm(PregameForm):
    name, makes = "ninja", PickVictims

    def add_fields(self) -> None:
        best = troops.ninja_victims(self.board, self.side)
        label = ngettext("Pick %(count)s clan leader", "Pick %(count)s clan leaders", self.won)
        tiles = _first(best, _clans(self.board.sides[enemy(self.side)]))
        self.fields["clans"] = pick_some(label % {"count": self.won}, tiles)
        self.fields["clans"].initial = best

    @property
    def won(self) -> int:
        return self.force.result("ninja").count

    def action(self) -> Action:
        return PickVictims(tuple(self.cleaned_data["clans"]))


def _clans(force: Force) -> list[tuple[int, str]]:
    code = "pregame.rating" if force.on_paper else "pregame.rating-and-units"
    return [
        (clan.id, _tile(clan.leader, Message(code, rating=clan.rating, count=len(clan.units))))
        for clan in force.army.clans
    ]


def _tile(name: object, detail: object) -> str:
    return format_html("{} <small>{}</small>", name, detail)


def _first(suggested: Sequence[Id], choices: Iterable[tuple[Id, str]]) -> list[tuple[Id, str]]:
    """The suggestion leads, so that it is in view with its button however long the list is."""
    return sorted(
        choices, key=lambda each: suggested.index(each[0]) if each[0] in suggested else len(suggested)
    )
