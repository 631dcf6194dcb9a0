"""Sending dice from the maku, and adding a unit."""

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.companion.forms.base import BattleForm
from battles.companion.forms.fields import menu, tick
from battles.companion.rules import forces, maku
from battles.companion.rules.game import Action
from core.ui.forms import WholeNumber
from pregame.forms.base import Inches

TROOPS = {
    "ashigaru": _("Ashigaru"),
    "samurai": _("Samurai"),
    "hatamoto": _("Hatamoto"),
    "monks": _("Monks"),
    "ronin": _("Ronin"),
    "peasants": _("Peasants"),
    "ordnance": _("Cannon"),
}


class SendForm(BattleForm):
    name, makes = "send-measured", maku.SendDice

    def add_fields(self) -> None:
        clans = [(clan.id, clan.leader) for clan in maku.recipients(self.board)]
        self.fields["command"] = menu(_("To"), clans)
        self.fields["distance"] = Inches(label=_("Inches away"))
        self.fields["dice"] = WholeNumber(label=_("Dice"), initial=1)


class AddUnitForm(BattleForm):
    name, makes = "add-unit", forces.AddUnit

    def add_fields(self) -> None:
        commands = [(each.id, each.leader) for each in self.board.commands if each.side in self.kept]
        self.fields["command"] = menu(_("Under"), commands)
        self.fields["name"] = forms.CharField(
            label=_("Name"), error_messages={"required": _("Give it a name.")}
        )
        self.fields["troops"] = menu(_("Troops"), TROOPS.items(), str)
        self.fields["horse"] = tick(_("On horseback"))
        self.fields["stamina"] = WholeNumber(
            label=_("Stamina") if self.board.terms.companion else _("Strength"),
            initial=4,
            min_value=forces.STAMINAS[0],
            max_value=forces.STAMINAS[-1],
        )

    def action(self) -> Action:
        given = dict(self.cleaned_data)
        return forces.AddUnit(given.pop("command"), forces.TypedUnit(**given))


FORMS = (SendForm, AddUnitForm)
