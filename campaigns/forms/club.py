"""Alliances, seats, and the organiser's powers."""

from typing import ClassVar

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.forms.base import CampaignForm, ElementsForm, blank, same, select, type_choices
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
        self.fields["clan"] = select(_("Clan"), self.named(self.board.position.in_play), int)


class EndAllianceForm(OfferForm):
    name, makes = "end_alliance", alliances.EndAlliance


class SwitchForm(CampaignForm):
    name, makes = "switch", seats.SwitchClan

    def add_fields(self) -> None:
        free = [(side, self._described(side)) for side in seats.free_clans(self.board)]
        self.fields["clan"] = select(_("Free clan"), free, int)

    def _described(self, side: int) -> str:
        cities, army = len(self.board.position.cities_of(side)), self.board.position.clans[side].army
        holdings: list[object] = [Message("campaign.cities", count=cities)]
        if size := len(army.elements) if army else 0:
            holdings.append(ngettext("%d element", "%d elements", size) % size)
        return f"{self.board.clan_name(side)}: {listed(holdings, 'commas')}"


class LeaveForm(CampaignForm):
    name, makes, only_buttons = "leave", seats.Leave, True


class OtherPlayerForm(CampaignForm):
    fits_any_moment = True

    def add_fields(self) -> None:
        others = [side for side in self.board.position.players if side != self.side]
        self.fields["clan"] = select(_("The player of"), [blank(), *self.named(others)], int)


class ReplaceForm(OtherPlayerForm):
    name, makes = "replace", seats.ReplacePlayer


class HandOverForm(OtherPlayerForm):
    name, makes = "hand_over", organiser.HandOver


class OrganiserVoteForm(CampaignForm):
    name, makes = "choose", organiser.ProposeOrganiser
    fits_any_moment = True

    def add_fields(self) -> None:
        voted = dict(self.board.organiser_votes).get(self.side, self.board.organiser)
        self.fields["clan"] = select(
            _("My choice of organiser"), self.named(self.board.position.players), int, initial=voted
        )


class StayOnForm(CampaignForm):
    name, makes, only_buttons = "stay_on", organiser.StayOn, True


class StopWaitingForm(CampaignForm):
    name, makes, only_buttons = "stop_waiting", seats.StopWaiting, True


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
        fielded = [side for side, clan in enumerate(self.board.position.clans) if clan.control != "neutral"]
        self.fields["clan"] = select(_("Clan"), [blank(), *self.named(fielded)], int)
        self.fields["points"] = select(
            _("Honour"), [(n, f"{n:+}") for n in (3, 2, 1, -1, -2, -3)], int, initial=1
        )
        self.fields["reason"] = _reason()


class CorrectCityForm(CampaignForm):
    name, makes = "correct_city", organiser.CorrectCity
    fits_any_moment = True

    def add_fields(self) -> None:
        self.fields["city"] = select(_("City"), [blank(), *same(sorted(self.board.map.neighbours))])
        owners = [blank(), *self.named(self.board.position.in_play), (NOBODY, _("Nobody"))]
        self.fields["owner"] = select(
            _("Should belong to"), owners, lambda side: None if side == NOBODY else int(side)
        )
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
        self.fields["leader"] = select(_("The leader's element"), type_choices(), initial=leader)
        city = army.city if army else self.board.capital(self.about)
        self.fields["city"] = select(
            _("Where it stands"), same(sorted(self.board.map.neighbours)), initial=city
        )
        self.fields["reason"] = _reason()

    def action(self) -> object:
        given = self.cleaned_data
        return organiser.CorrectArmy(
            self.about, given["city"], self.elements(), given["leader"], given["reason"]
        )


class PauseForm(CampaignForm):
    name, makes = "pause", clock.Pause
    fits_any_moment = True

    def add_fields(self) -> None:
        self.fields["days"] = WholeNumber(label=_("For at most this many days"), initial=14)


class ResumeForm(CampaignForm):
    name, makes, only_buttons = "resume", clock.Resume, True


class ExtendForm(CampaignForm):
    name, makes = "extend", clock.Extend

    def add_fields(self) -> None:
        self.fields["hours"] = WholeNumber(label=_("By this many hours"), initial=24)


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

    def add_fields(self) -> None:
        self.fields["minutes"] = WholeNumber(label=_("Minutes for a turn"), initial=15)
        self.fields["hours"] = WholeNumber(label=_("Hours the evening lasts"), initial=3)


class EndEveningForm(CampaignForm):
    name, makes, only_buttons = "end_evening", clock.EndEvening, True


ALLIANCE_FORMS = (OfferForm, EndAllianceForm)
CLUB_FORMS = (
    SwitchForm,
    LeaveForm,
    ReplaceForm,
    HandOverForm,
    OrganiserVoteForm,
    StayOnForm,
    StopWaitingForm,
    TermsForm,
    HonourForm,
    CorrectCityForm,
    PauseForm,
    ResumeForm,
    ExtendForm,
    TimesForm,
    EveningForm,
    EndEveningForm,
)
