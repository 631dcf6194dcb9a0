"""Offering oneself as a vassal, answering such an offer, and freeing a vassal."""

from django.utils.translation import gettext as _

from campaigns.forms.base import UNPICKED, CampaignForm
from campaigns.forms.club import OfferForm
from campaigns.rules import fealty


class ServeForm(CampaignForm):
    name, makes = "serve", fealty.OfferFealty

    def add_fields(self) -> None:
        self.lords = fealty.lords_open(self.board, self.side)
        # The rules have better words for a clan that cannot be served any longer.
        sides = self.board.position.in_play if self.is_bound else self.lords
        self.add_select("clan", _("The lord to serve"), [UNPICKED, *self.named(sides)], int)


class AcceptVassalForm(OfferForm):
    name, makes = "accept_vassal", fealty.AcceptFealty


class DropFealtyForm(OfferForm):
    name, makes = "drop_fealty", fealty.DropFealty


class FreeVassalForm(OfferForm):
    name, makes = "free_vassal", fealty.FreeVassal


class KeepVassalForm(OfferForm):
    name, makes = "keep_vassal", fealty.KeepVassal


FEALTY_FORMS = (ServeForm, AcceptVassalForm, DropFealtyForm, FreeVassalForm, KeepVassalForm)
