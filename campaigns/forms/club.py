"""Alliances, seats, and the organiser's powers."""

from typing import ClassVar

from django import forms

from campaigns.forms.base import CampaignForm, ElementsForm, same, select, type_choices
from campaigns.forms.setup import settings_from, terms_fields, times_fields, times_from
from campaigns.rules import alliances, clock, gathering, organiser, seats
from core.text.words import counted
from core.ui.forms import WholeNumber

REASON_LENGTH = 200
NOBODY = "nobody"


def _reason() -> forms.Field:
    messages = {"required": "Give a reason. Everyone will see it."}
    return forms.CharField(label="Reason", max_length=REASON_LENGTH, error_messages=messages)


class OfferForm(CampaignForm):
    name, only_buttons = "offer", True
    makes: ClassVar[type] = alliances.OfferAlliance

    def add_fields(self) -> None:
        self.fields["clan"] = select("Clan", self.named(self.board.position.in_play), int)


class EndAllianceForm(OfferForm):
    name, makes = "end_alliance", alliances.EndAlliance


class SwitchForm(CampaignForm):
    name, makes = "switch", seats.SwitchClan

    def add_fields(self) -> None:
        free = [(seat, self._described(seat)) for seat in seats.free_clans(self.board)]
        self.fields["clan"] = select("Free clan", free, int)

    def _described(self, seat: int) -> str:
        cities, army = len(self.board.position.cities_of(seat)), self.board.position.clans[seat].army
        elements = f", {counted(len(army.elements), 'element')}" if army else ""
        return f"{self.board.clan_name(seat)}: {cities} {'city' if cities == 1 else 'cities'}{elements}"


class LeaveForm(CampaignForm):
    name, makes, only_buttons = "leave", seats.Leave, True


class OtherPlayerForm(CampaignForm):
    fits_any_moment = True

    def add_fields(self) -> None:
        others = [seat for seat in self.board.position.players if seat != self.seat]
        self.fields["clan"] = select("The player of", [("", "Pick…"), *self.named(others)], int)


class ReplaceForm(OtherPlayerForm):
    name, makes = "replace", seats.ReplacePlayer


class HandOverForm(OtherPlayerForm):
    name, makes = "hand_over", organiser.HandOver


class OrganiserVoteForm(CampaignForm):
    name, makes = "choose", organiser.ProposeOrganiser
    fits_any_moment = True

    def add_fields(self) -> None:
        voted = dict(self.board.organiser_votes).get(self.seat, self.board.organiser)
        self.fields["clan"] = select(
            "My choice of organiser", self.named(self.board.position.players), int, initial=voted
        )


class StayOnForm(CampaignForm):
    name, makes, only_buttons = "stay_on", organiser.StayOn, True


class StopWaitingForm(CampaignForm):
    name, makes, only_buttons = "stop_waiting", seats.StopWaiting, True


class TermsForm(CampaignForm):
    name, makes = "terms", gathering.ChangeSetup

    def add_fields(self) -> None:
        self.fields.update(terms_fields(self.board.name, self.board.settings))

    def deed(self) -> object:
        return gathering.ChangeSetup(self.cleaned_data["title"], settings_from(self.cleaned_data))


class ClansForm(CampaignForm):
    def add_clan(self) -> None:
        fielded = [seat for seat, clan in enumerate(self.board.position.clans) if clan.control != "neutral"]
        self.fields["clan"] = select("Clan", [("", "Pick…"), *self.named(fielded)], int)


class HonourForm(ClansForm):
    name, makes = "honour", organiser.AwardHonour
    fits_any_moment = True

    def add_fields(self) -> None:
        self.add_clan()
        self.fields["points"] = select(
            "Honour", [(n, f"{n:+}") for n in (3, 2, 1, -1, -2, -3)], int, initial=1
        )
        self.fields["reason"] = _reason()


class CorrectCityForm(CampaignForm):
    name, makes = "correct_city", organiser.CorrectCity
    fits_any_moment = True

    def add_fields(self) -> None:
        self.fields["city"] = select("City", [("", "Pick…"), *same(sorted(self.board.map.neighbours))])
        owners = [("", "Pick…"), *self.named(self.board.position.in_play), (NOBODY, "Nobody")]
        self.fields["owner"] = select(
            "Should belong to", owners, lambda seat: None if seat == NOBODY else int(seat)
        )
        self.fields["reason"] = _reason()


class CorrectArmyForm(ElementsForm):
    """It is `about` one clan, and starts from that clan's army as it stands."""

    name, makes = "correct_army", organiser.CorrectArmy
    outlasts_a_moment = True

    def add_fields(self) -> None:
        army = self.board.position.clans[self.about].army
        elements = [element for element in army.elements if not element.kyoto] if army else []
        self.add_counts(element.type for element in elements)
        leader = next((element.type for element in elements if element.leader), None)
        self.fields["leader"] = select("The leader's element", type_choices(), initial=leader)
        city = army.city if army else self.board.capital(self.about)
        self.fields["city"] = select("Where it stands", same(sorted(self.board.map.neighbours)), initial=city)
        self.fields["reason"] = _reason()

    def deed(self) -> object:
        given = self.cleaned_data
        return organiser.CorrectArmy(
            self.about, given["city"], self.counted(), given["leader"], given["reason"]
        )


class PauseForm(CampaignForm):
    name, makes = "pause", clock.Pause
    fits_any_moment = True

    def add_fields(self) -> None:
        self.fields["days"] = WholeNumber(label="For at most this many days", initial=14)


class ResumeForm(CampaignForm):
    name, makes, only_buttons = "resume", clock.Resume, True


class ExtendForm(CampaignForm):
    name, makes = "extend", clock.Extend

    def add_fields(self) -> None:
        self.fields["hours"] = WholeNumber(label="By this many hours", initial=24)


class TimesForm(CampaignForm):
    name, makes = "times", clock.ChangeTimes
    fits_any_moment = True

    def add_fields(self) -> None:
        self.fields.update(times_fields(self.board.times))

    def deed(self) -> object:
        return clock.ChangeTimes(times_from(self.cleaned_data))


class EveningForm(CampaignForm):
    name, makes = "evening", clock.HoldEvening
    fits_any_moment = True

    def add_fields(self) -> None:
        self.fields["minutes"] = WholeNumber(label="Minutes for a turn", initial=15)
        self.fields["hours"] = WholeNumber(label="Hours the evening lasts", initial=3)


class EndEveningForm(CampaignForm):
    name, makes, only_buttons = "end_evening", clock.EndEvening, True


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
