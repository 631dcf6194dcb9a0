"""Offering raids and sending contingents."""

from collections import Counter
from typing import ClassVar

from django import forms

from campaigns.forms.base import CampaignForm, ElementsForm, yes_or_no
from campaigns.forms.battle import BattleForm
from campaigns.rules import contingents, raids
from campaigns.rules.elements import element_list


class OfferRaidForm(CampaignForm):
    """Each clan is a button. An offer outlasts a turn, so the form does too."""

    name, only_buttons, fits_any_moment = "raid", True, True
    makes: ClassVar[type] = raids.OfferRaid

    def add_fields(self) -> None:
        self.add_select("clan", "", self.named(self.board.position.fielded), int)


class DeclineRaidForm(OfferRaidForm):
    name, makes = "decline_raid", raids.DeclineRaid


class AlwaysHelpForm(CampaignForm):
    name, makes, only_buttons, fits_any_moment = "always_help", contingents.AlwaysHelp, True, True
    always = yes_or_no()


class CallOffForm(BattleForm):
    name, makes, only_buttons = "call_off", raids.CallOffRaid, True


class ContingentForm(ElementsForm, BattleForm):
    name, makes = "contingent", contingents.SendContingent
    recall = forms.BooleanField(required=False)

    def add_fields(self) -> None:
        position = self.board.position
        self.sent = contingents.sent_by(self.battle, self.side)
        self.helps = contingents.would_help(self.board, self.battle, self.side)
        spare = [element.type for element in contingents.spare(position, self.side)]
        usual = contingents.usual_contingent(position, self.side) or spare[:1]
        chosen = [element.type for element in self.sent.elements] if self.sent else usual
        self.chosen = element_list(chosen)
        self.add_counts(chosen, Counter(spare))

    def shows(self) -> object:
        return self.sent

    def action(self) -> object:
        types = () if self.cleaned_data["recall"] else self.elements()
        return contingents.SendContingent(self.battle.number, types)


RAID_FORMS = (OfferRaidForm, DeclineRaidForm, AlwaysHelpForm)
