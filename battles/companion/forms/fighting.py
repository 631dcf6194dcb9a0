"""A battle's terms and result, and an added unit."""

from dataclasses import replace

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.companion.forms.base import BattleForm, menu, tick
from battles.companion.rules import forces, result, turns
from battles.companion.rules.game import Action
from battles.companion.rules.state import SIDES
from core.ui.forms import WholeNumber, pick_one

TROOPS = {
    "ashigaru": _("Ashigaru"),
    "samurai": _("Samurai"),
    "hatamoto": _("Hatamoto"),
    "monks": _("Monks"),
    "ronin": _("Ronin"),
    "peasants": _("Peasants"),
    "ordnance": _("Cannon"),
}
DOUBLES = {"draw": _("Is a draw"), "both-die": _("Kills both"), "again": _("Is rolled again")}


class TermsForm(BattleForm):
    name, makes = "terms", turns.ChangeTerms

    def add_fields(self) -> None:
        terms = self.board.terms
        self.fields["doubles"] = pick_one(
            _("A double in a duel"), DOUBLES.items(), str, initial=terms.doubles
        )
        if terms.companion:
            self.fields["foreign"] = tick(
                _("One army is not Japanese, so there are no duels"), initial=not terms.duels
            )

    def action(self) -> Action:
        given = self.cleaned_data
        return turns.ChangeTerms(
            replace(self.board.terms, doubles=given["doubles"], duels=not given.get("foreign"))
        )


class ReportForm(BattleForm):
    name, makes = "report", result.ReportResult
    is_folded = True

    def add_fields(self) -> None:
        wins = [(str(side), _("%(player)s won") % {"player": self.about[side]}) for side in SIDES]
        choices = [*wins, ("draw", _("It was a draw"))]
        earlier = self.board.result or self.board.lapsed
        winner = earlier and ("draw" if earlier.winner is None else str(earlier.winner))
        self.fields["winner"] = pick_one(_("Who won the field?"), choices, coerce=str, initial=winner)
        for side in SIDES:
            if result.on_paper(self.board, side):
                self.fields[f"lost{side}"] = WholeNumber(
                    label=_("Units that %(player)s lost") % {"player": self.about[side]},
                    initial=earlier.units_lost[side] if earlier else 0,
                )

    def action(self) -> Action:
        given = self.cleaned_data
        winner = None if given["winner"] == "draw" else int(given["winner"])
        return result.ReportResult(winner, (given.get("lost0", 0), given.get("lost1", 0)))


class AddUnitForm(BattleForm):
    name, makes = "add-unit", forces.AddUnit
    is_folded = True

    def add_fields(self) -> None:
        commands = [(each.id, each.leader) for each in self.board.commands if each.side in self.own_sides]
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


FORMS = (TermsForm, ReportForm, AddUnitForm)
