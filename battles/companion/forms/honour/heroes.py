"""A hero's actions and name, morale tests, and awards of honour."""

from itertools import groupby

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.companion.forms.base import BattleForm, menu, optional_menu, tick
from battles.companion.rules.honour import feats, heroes, ledger, morale
from battles.companion.rules.honour.layer import terms_of
from battles.companion.rules.state import SIDES, Name, enemy
from core.ui.forms import pick_one

FEATS = {
    "challenge": _("Challenge"),
    "charge": _("Glorious charge"),
    "head": _("Take a famous head"),
    "rearguard": _("Rearguard"),
    "death": _("Honourable death"),
}
OUTCOMES = (("passed", _("Passed")), ("shaken", _("Shaken")), ("destroyed", _("Destroyed")))


class AttemptForm(BattleForm):
    name, makes = "honour_feat", feats.Attempt

    def add_fields(self) -> None:
        board, other = self.board, enemy(self.board.active)
        ready = ((hero.unit, heroes.name_of(board, hero.unit)) for hero in feats.ready_heroes(board))
        foes = [c.id for c in board.clans(other)] + [h.unit for h in heroes.heroes_on(board, other)]
        named = ((id, heroes.name_of(board, id)) for id in foes if heroes.is_afield(board, id))
        units = ((unit.id, board.label(unit)) for unit in board.standing(other))
        offered = ((feat, name) for feat, name in FEATS.items() if feat != "challenge" or board.terms.duels)
        self.fields["hero"] = menu(_("Hero"), ready)
        self.fields["feat"] = pick_one(_("Action"), offered, str)
        self.fields["against"] = optional_menu(_("Against whom"), _("Pick one"), named, int)
        self.fields["target"] = optional_menu(_("Against which unit"), _("Pick one"), units, int)
        self.fields["crossing"] = tick(_("He holds a bridge or ford"))
        self.fields["beaten"] = tick(
            _("His army is beaten"), help_text=_("Not needed once half its units are destroyed.")
        )
        self.fields["placed"] = tick(_("I have measured, and he is so placed"))

    def action(self) -> feats.Attempt:
        data = dict(self.cleaned_data)
        man, unit = data.pop("against"), data.pop("target")
        return feats.Attempt(against=unit if data["feat"] in ("charge", "death") else man, **data)


class NameHeroForm(BattleForm):
    name, makes = "honour_name", heroes.NameHero

    def add_fields(self) -> None:
        ids = {hero.unit for hero in heroes.own_heroes(self.seen)}
        self.fields["hero"] = menu(
            _("Unit"), ((u.id, self.board.label(u)) for u in self.board.units if u.id in ids)
        )
        # Not "name", which in a template would hide the form's own.
        self.fields["called"] = forms.CharField(
            label=_("His name"), error_messages={"required": _("Give him a name.")}
        )

    def action(self) -> heroes.NameHero:
        return heroes.NameHero(self.cleaned_data["hero"], self.cleaned_data["called"])


class MoraleForm(BattleForm):
    """Reports the oldest test that the viewer owes."""

    name, makes = "honour_morale", morale.ReportMorale

    def add_fields(self) -> None:
        self.owed = morale.owed(self.seen)[0]
        self.units = sorted(morale.may_test(self.board, self.owed), key=lambda unit: unit.command)
        self.fields["test"] = forms.IntegerField(widget=forms.HiddenInput, initial=self.owed.number)
        untested = _("Pick one") if self.owed.unit else _("Too far off")
        for unit in self.units:
            self.fields[f"unit{unit.id}"] = optional_menu(unit.name, untested, OUTCOMES)

    @property
    def by_command(self) -> list[tuple[Name, list[forms.BoundField]]]:
        return [
            (self.board.command(id).leader, [self[f"unit{unit.id}"] for unit in units])
            for id, units in groupby(self.units, lambda unit: unit.command)
        ]

    def action(self) -> morale.ReportMorale:
        given = ((unit.id, self.cleaned_data[f"unit{unit.id}"]) for unit in self.units)
        return morale.ReportMorale(self.cleaned_data["test"], tuple(each for each in given if each[1]))


class AwardForm(BattleForm):
    name, makes = "honour_award", ledger.Award

    def add_fields(self) -> None:
        own = self.seen.viewer if self.seen.viewer in SIDES else None
        points = ((n, f"{n:+}") for n in range(ledger.MOST_POINTS, -ledger.MOST_POINTS - 1, -1) if n)
        self.fields["side"] = pick_one(_("To"), ((side, self.about[side]) for side in SIDES), initial=own)
        self.fields["deed"] = forms.CharField(
            label=_("The deed"),
            widget=forms.TextInput({"list": "honour-deeds", "autocomplete": "off"}),
            error_messages={"required": _("Say what the deed was.")},
        )
        self.fields["points"] = menu(_("Honour"), points, initial=terms_of(self.board).scores.award)


FORMS = (AttemptForm, NameHeroForm, MoraleForm, AwardForm)
