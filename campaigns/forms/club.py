"""Alliances, seats, and the organiser's powers."""

from typing import ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from campaigns.forms.base import UNPICKED, CampaignForm, ElementsForm, button_form, same, type_choices
from campaigns.forms.setup import settings_from, terms_fields, times_fields, times_from
from campaigns.rules import alliances, clock, gathering, organiser, seats
from core.text.messages import Message, listed
from core.ui.forms import WholeNumber

REASON_LENGTH = 200
NOBODY = "nobody"


def _reason() -> forms.Field:
    messages = {"required": str(Message("campaign.no-reason"))}
    return forms.CharField(label=_("Reason"), max_length=REASON_LENGTH, error_messages=messages)


class OfferForm(CampaignForm):
    name, only_buttons = "offer", True
    makes: ClassVar[type] = alliances.OfferAlliance

    def add_fields(self) -> None:
        self.add_select("clan", _("Clan"), self.named(self.board.position.in_play), int)


class EndAllianceForm(OfferForm):
    name, makes = "end_alliance", alliances.EndAlliance


class SwitchForm(CampaignForm):
    name, makes = "switch", seats.SwitchClan

    def add_fields(self) -> None:
        free = [(side, self._described(side)) for side in seats.free_clans(self.board)]
        self.add_select("clan", _("Free clan"), free, int)

    def _described(self, side: int) -> str:
        cities, army = len(self.board.position.cities_of(side)), self.board.position.clans[side].army
        holdings: list[object] = [Message("campaign.cities", count=cities)]
        if size := len(army.elements) if army else 0:
            holdings.append(ngettext("%d element", "%d elements", size) % size)
        return f"{self.board.clan_name(side)}: {listed(holdings, 'commas')}"


class OtherPlayerForm(CampaignForm):
    fits_any_moment = True

    def add_fields(self) -> None:
        others = [side for side in self.board.seated if side != self.side]
        self.add_select("clan", _("The player of"), [UNPICKED, *self.named(others)], int)


class ReplaceForm(OtherPlayerForm):
    name, makes = "replace", seats.ReplacePlayer


class HandOverForm(OtherPlayerForm):
    name, makes = "hand_over", organiser.HandOver


class OrganiserVoteForm(CampaignForm):
    name, makes = "choose", organiser.ProposeOrganiser
    fits_any_moment = True

    def add_fields(self) -> None:
        voted = dict(self.board.organiser_votes).get(self.side, self.board.organiser)
        players = self.named(self.board.voters)
        self.add_select("clan", _("My choice of organiser"), players, int, initial=voted)


class TermsForm(CampaignForm):
    name, makes = "terms", gathering.ChangeSetup

    def add_fields(self) -> None:
        self.fields.update(terms_fields(self.board.name, self.board.settings))

    def action(self) -> object:
        return gathering.ChangeSetup(self.cleaned_data["title"], settings_from(self.cleaned_data))


class HonourForm(CampaignForm):
    name, makes = "honour", organiser.AwardHonour
    fits_any_moment = True

    def add_fields(self) -> None:
        self.add_select("clan", _("Clan"), [UNPICKED, *self.named(self.board.position.fielded)], int)
        self.add_select("points", _("Honour"), [(n, f"{n:+}") for n in (3, 2, 1, -1, -2, -3)], int, initial=1)
        self.fields["reason"] = _reason()


class CorrectCityForm(CampaignForm):
    name, makes = "correct_city", organiser.CorrectCity
    fits_any_moment = True

    def add_fields(self) -> None:
        self.add_select("city", _("City"), [UNPICKED, *same(sorted(self.board.map.neighbours))])
        owners = [UNPICKED, *self.named(self.board.position.in_play), (NOBODY, _("Nobody"))]
        label = _("Should belong to")
        self.add_select("owner", label, owners, lambda side: None if side == NOBODY else int(side))
        self.fields["reason"] = _reason()


class CorrectArmyForm(ElementsForm):
    """This form is `about` one clan, and starts from that clan's army as it stands."""

    name, makes = "correct_army", organiser.CorrectArmy
    outlasts_a_moment = True

    def add_fields(self) -> None:
        army = self.board.position.clans[self.about].army
        elements = [element for element in army.elements if not element.kyoto] if army else []
        self.add_counts(element.type for element in elements)
        leader = next((element.type for element in elements if element.leader), None)
        self.add_select("leader", _("The leader's element"), type_choices(), initial=leader)
        city = army.city if army else self.board.capital(self.about)
        self.add_select("city", _("Where it stands"), same(sorted(self.board.map.neighbours)), initial=city)
        self.fields["reason"] = _reason()

    def action(self) -> object:
        city, leader, reason = (self.cleaned_data[name] for name in ("city", "leader", "reason"))
        return organiser.CorrectArmy(self.about, city, self.elements(), leader, reason)


class PauseForm(CampaignForm):
    name, makes = "pause", clock.Pause
    fits_any_moment = True
    days = WholeNumber(label=_("For at most this many days"), initial=14)


class ExtendForm(CampaignForm):
    name, makes = "extend", clock.Extend
    hours = WholeNumber(label=_("By this many hours"), initial=24)


class TimesForm(CampaignForm):
    name, makes = "times", clock.ChangeTimes
    fits_any_moment = True

    def add_fields(self) -> None:
        self.fields.update(times_fields(self.board.times))

    def action(self) -> object:
        return clock.ChangeTimes(times_from(self.cleaned_data))


class EveningForm(CampaignForm):
    name, makes = "evening", clock.HoldEvening
    fits_any_moment = True
    minutes = WholeNumber(label=_("Minutes for a turn"), initial=15)
    hours = WholeNumber(label=_("Hours the evening lasts"), initial=3)


StayOnForm = button_form("stay_on", organiser.StayOn)
LeaveForm = button_form("leave", seats.Leave)
StopWaitingForm = button_form("stop_waiting", seats.StopWaiting)
ResumeForm = button_form("resume", clock.Resume)
EndEveningForm = button_form("end_evening", clock.EndEvening)

ALLIANCE_FORMS = (OfferForm, EndAllianceForm)
SEAT_FORMS = (SwitchForm, LeaveForm)
ROLE_FORMS = (HandOverForm, OrganiserVoteForm, StayOnForm, ReplaceForm, StopWaitingForm)
CLOCK_FORMS = (PauseForm, ExtendForm, TimesForm, EveningForm, ResumeForm, EndEveningForm)
ORGANISER_FORMS = (*ROLE_FORMS, *CLOCK_FORMS, TermsForm, HonourForm, CorrectCityForm)
