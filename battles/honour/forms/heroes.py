from itertools import groupby
from typing import Any

from django import forms

from battles.companion.forms.base import BattleForm
from battles.companion.rules.forces import label
from battles.companion.rules.moves import find_command
from battles.companion.rules.state import enemy
from battles.honour.forms.base import YesOrNo, menu, tick
from battles.honour.rules import challenges, feats, heroes, morale
from battles.honour.rules.layer import standing
from core.ui.forms import pick_one

FEATS = {
    "challenge": "Challenge",
    "charge": "Glorious charge",
    "head": "Take a famous head",
    "rearguard": "Rearguard",
    "death": "Honourable death",
}
OUTCOMES = (("passed", "Passed"), ("shaken", "Shaken"), ("destroyed", "Destroyed"))


class AttemptForm(BattleForm):
    name, makes = "honour_feat", feats.Attempt

    def add_fields(self) -> None:
        board, other = self.board, enemy(self.board.active)
        ready = ((hero.unit, heroes.name_of(board, hero.unit)) for hero in feats.ready_heroes(board))
        foes = [
            *(each.id for each in board.clans(other)),
            *(each.unit for each in heroes.heroes_on(board, other)),
        ]
        named = ((id, heroes.name_of(board, id)) for id in foes if heroes.is_afield(board, id))
        units = ((unit.id, label(board, unit)) for unit in standing(board.units_on(other)))
        offered = ((feat, name) for feat, name in FEATS.items() if feat != "challenge" or board.terms.duels)
        optional: dict[str, Any] = {"required": False, "empty_value": None}
        self.fields["hero"] = menu("Hero", ready)
        self.fields["feat"] = pick_one("Action", offered, str)
        self.fields["against"] = menu("Against whom", [("", "Pick one"), *named], **optional)
        self.fields["target"] = menu("Against which unit", [("", "Pick one"), *units], **optional)
        self.fields["crossing"] = tick("He holds a bridge or ford")
        self.fields["beaten"] = tick(
            "His army is beaten", help_text="Not needed once half its units are destroyed."
        )
        self.fields["placed"] = tick("I have measured, and he is so placed")

    def action(self) -> feats.Attempt:
        data = dict(self.cleaned_data)
        man, unit = data.pop("against"), data.pop("target")
        return feats.Attempt(against=unit if data["feat"] in ("charge", "death") else man, **data)


class NameHeroForm(BattleForm):
    name, makes = "honour_name", heroes.NameHero

    def add_fields(self) -> None:
        ids = {hero.unit for side in self.kept for hero in heroes.heroes_on(self.board, side)}
        self.fields["hero"] = menu(
            "Unit", ((u.id, label(self.board, u)) for u in self.board.units if u.id in ids)
        )
        # Not "name", which in a template would hide the form's own.
        self.fields["called"] = forms.CharField(
            label="His name", error_messages={"required": "Give him a name."}
        )

    def action(self) -> heroes.NameHero:
        return heroes.NameHero(self.cleaned_data["hero"], self.cleaned_data["called"])


class AnswerChallengeForm(YesOrNo):
    name, makes = "honour_answer", challenges.AnswerChallenge


class HoldOnForm(YesOrNo):
    name, makes = "honour_hold", feats.HoldOn


class MoraleForm(BattleForm):
    """For the oldest test that the viewer owes."""

    name, makes = "honour_morale", morale.ReportMorale

    def add_fields(self) -> None:
        self.owed = morale.owed(self.seen)[0]
        self.units = sorted(morale.may_test(self.board, self.owed), key=lambda unit: unit.command)
        self.fields["test"] = forms.IntegerField(widget=forms.HiddenInput, initial=self.owed.number)
        untested = ("", "Pick one" if self.owed.unit else "Too far off")
        for unit in self.units:
            self.fields[f"unit{unit.id}"] = menu(unit.name, (untested, *OUTCOMES), str, required=False)

    @property
    def by_command(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (find_command(self.board, id).leader, [self[f"unit{unit.id}"] for unit in units])
            for id, units in groupby(self.units, lambda unit: unit.command)
        ]

    def action(self) -> morale.ReportMorale:
        given = ((unit.id, self.cleaned_data[f"unit{unit.id}"]) for unit in self.units)
        return morale.ReportMorale(self.cleaned_data["test"], tuple(each for each in given if each[1]))


FORMS = (AttemptForm, NameHeroForm, AnswerChallengeForm, HoldOnForm, MoraleForm)
