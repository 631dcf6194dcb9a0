"""A partner's clans: bringing some of their own, or taking some of the side's."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from armies.models import ArmyList
from armies.rules.army import Clan, clan_label
from armies.rules.phrases import Label
from armies.rules.points import clan_points
from core.engine.forms import MoveForm
from core.engine.game import Action, View
from core.engine.handing_over import HandOver
from core.engine.taps import TapForm
from pregame.forms.base import PregameForm, button_form
from pregame.rules.partners import BringClans, StartWithout, TakeShare

LISTS_OFFERED = 12


@dataclass(frozen=True)
class OfferedClan:
    clan: Clan
    label: Label
    points: int


class ClanPicker(MoveForm[View, Action]):
    """Each of the player's latest lists has its clans to tick, and a button that brings them."""

    def add_fields(self) -> None:
        latest = self.player.lists.select_related("built_on")[:LISTS_OFFERED]
        self.lists = {saved.pk: saved for saved in latest if any(clan.units for clan in saved.army.clans)}
        self.fields["list"] = forms.ChoiceField(
            choices=[(key, saved.army.name) for key, saved in self.lists.items()],
            error_messages={
                "required": _("Pick a list."),
                "invalid_choice": _("That list is no longer here."),
            },
        )
        for key, saved in self.lists.items():
            clans = self.clans_of(saved)
            self.fields[f"clans-{key}"] = forms.TypedMultipleChoiceField(
                choices=[(each.clan.id, f"{each.label} {each.points}") for each in clans],
                coerce=int,
                required=False,
                initial=self.suggested(saved, clans),
                error_messages={"invalid_choice": _("That list has changed. Tick its clans again.")},
            )

    def clans_of(self, saved: ArmyList) -> list[OfferedClan]:
        army = saved.army
        return [
            OfferedClan(clan, clan_label(army, clan), clan_points(clan, army, saved.catalogue))
            for clan in army.clans
            if clan.units
        ]

    def suggested(self, saved: ArmyList, clans: list[OfferedClan]) -> list[int]:
        return [each.clan.id for each in clans]

    def is_ticked(self, key: str, clan: Clan) -> bool:
        return str(clan.id) in map(str, self[f"clans-{key}"].value() or ())

    def picked(self) -> tuple[ArmyList, tuple[Clan, ...]]:
        saved = self.lists[self.cleaned_data["list"]]
        ids = self.cleaned_data[f"clans-{saved.pk}"]
        return saved, tuple(clan for clan in saved.army.clans if clan.id in ids)


class BringClansForm(ClanPicker[Any, Any], PregameForm):
    name, makes = "clans", BringClans

    def suggested(self, saved: ArmyList, clans: list[OfferedClan]) -> list[int]:
        """The first clans that fit an equal share of the side's points, or else the cheapest."""
        team = self.board.teams[self.side]
        left, ids = self.board.terms.limits[self.side] // (len(team.players) + team.spare), []
        for each in clans:
            if each.points <= left:
                left -= each.points
                ids.append(each.clan.id)
        return ids or [min(clans, key=lambda each: each.points).clan.id]

    def action(self) -> BringClans:
        assert self.seat is not None
        saved, clans = self.picked()
        return BringClans(self.seat, clans, saved.pk)


class TakeShareForm(PregameForm):
    name, makes = "share", TakeShare
    only_buttons = True

    def action(self) -> TakeShare:
        assert self.seat is not None
        return TakeShare(self.seat)


class HandOverForm(TapForm[Any, HandOver]):
    name, makes = "hand_over", HandOver
    fits_any_moment = True


FORMS = (BringClansForm, TakeShareForm, button_form("start", StartWithout), HandOverForm)
