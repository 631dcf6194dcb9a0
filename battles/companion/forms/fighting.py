"""Rolls, marks and the maku."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.companion.forms.base import BattleForm, Tap
from battles.companion.forms.fields import menu, tick
from battles.companion.rules import duels, dues, duty, forces, maku, marks, orders, re_rolls
from battles.companion.rules.game import Action
from battles.companion.rules.state import Due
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
ON = {"on": True, "off": False}


class DueTap(Tap):
    name, makes = "due", dues.RollDue

    def read(self, *parts: Any) -> Action:
        return dues.RollDue(Due(*parts))


class CommandTap(Tap):
    name, makes = "command", orders.RollCommand


class ReRollDieTap(Tap):
    name, makes = "re-roll-die", orders.ReRollDie

    def read(self, *parts: Any) -> Action:
        command, die, first, second = map(int, parts)
        return orders.ReRollDie(command, die, (first, second))


class BlunderTap(Tap):
    name, makes = "blunder", orders.Blunder


class SendTap(Tap):
    name, makes = "send", maku.SendDice


class SendForm(BattleForm):
    name, makes = "send-measured", maku.SendDice

    def add_fields(self) -> None:
        clans = [(clan.id, clan.leader) for clan in maku.recipients(self.board)]
        self.fields["command"] = menu(_("To"), clans)
        self.fields["distance"] = Inches(label=_("Inches away"))
        self.fields["dice"] = WholeNumber(label=_("Dice"), initial=1)


class GeneralTap(Tap):
    name, makes = "general", maku.MoveGeneral

    def read(self, *parts: Any) -> Action:
        side, where = parts
        return maku.MoveGeneral(side, {"in": True, "out": False}[where])


class CasualtiesTap(Tap):
    name, makes = "casualties", marks.SetCasualties


class MarkTap(Tap):
    name, makes = "mark", marks.SetMark

    def read(self, *parts: Any) -> Action:
        unit, mark, on = parts
        return marks.SetMark(unit, mark, ON[on])


class KilledTap(Tap):
    name, makes = "killed", duty.LeaderKilled


class BreaksTap(Tap):
    name, makes = "breaks", duty.ClanBreaks


class ChallengeTap(Tap):
    name, makes = "challenge", duels.Challenge


class SpendTap(Tap):
    name, makes = "spend", re_rolls.SpendReRoll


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


FORMS = (
    DueTap,
    CommandTap,
    ReRollDieTap,
    BlunderTap,
    SendTap,
    SendForm,
    GeneralTap,
    CasualtiesTap,
    MarkTap,
    KilledTap,
    BreaksTap,
    ChallengeTap,
    SpendTap,
    AddUnitForm,
)
