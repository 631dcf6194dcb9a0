"""Dates, reports and disputes. Each form is `about` one battle."""

from collections import Counter
from typing import ClassVar
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.forms.base import CampaignForm, Count, count_field, troops_label, yes_or_no
from campaigns.rules import reports
from campaigns.rules.elements import Element, places_of
from campaigns.rules.state import Battle, Outcome
from core.engine.game import Refused, digest
from core.ui.forms import pick_one

DICE = "dice"


class BattleForm(CampaignForm):
    fits_any_moment = True  # The page's address names the battle, and a raid outlasts its turn.

    @property
    def battle(self) -> Battle:
        battle: Battle = self.about
        return battle

    def shows(self) -> object:
        return self.battle.number, self.battle.status

    def action(self) -> object:
        return self.makes(self.battle.number, **self.cleaned_data)

    @property
    def reports_stamp(self) -> str:
        return digest(self.battle.reports)

    def check_reports(self) -> None:
        """Nobody upholds a report that was amended after they read it."""
        if self.data.get("shown", self.reports_stamp) != self.reports_stamp:
            raise Refused("campaign.reports-changed")


class DateForm(BattleForm):
    """The date is shown and read in the club's zone."""

    name, makes = "date", reports.ProposeDate

    def add_fields(self) -> None:
        zone, date = self.board.times.zone, self.battle.date
        self.fields["date"] = forms.DateTimeField(
            label=_("Date and time (%s)") % zone,
            initial=date and timezone.make_naive(date, ZoneInfo(zone)),
            widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
            error_messages=dict.fromkeys(("required", "invalid"), _("Enter a date and a time.")),
        )

    def full_clean(self) -> None:
        with timezone.override(self.board.times.zone):
            super().full_clean()

    def shows(self) -> object:
        return self.battle.date_agreed_by


class DiceForm(BattleForm):
    name, makes, only_buttons = "dice", reports.OfferDice, True
    offered = yes_or_no()


class ReportForm(BattleForm):
    name = "report"
    makes: ClassVar[type] = reports.Report

    def results(self) -> list[tuple[str, str]]:
        winners = [(str(side), _("%s won") % name) for side, name in self.named(self.battle.sides)]
        return [*winners, ("draw", _("It was a draw"))]

    def add_fields(self) -> None:
        earlier = self.earlier
        winner = earlier and ("draw" if earlier.winner is None else str(earlier.winner))
        self.fields["winner"] = pick_one(_("Who won?"), self.results(), str, initial=winner)
        if not self.battle.is_raid:
            self.counts = [self._add_losses(index, earlier or Outcome(None)) for index in (0, 1)]

    def _add_losses(self, index: int, earlier: Outcome) -> list[Count]:
        clan, army = self.board.clan_name(self.battle.sides[index]), self.battle.armies[index]
        lost, counts = Counter(army[place] for place in earlier.lost[index]), []
        for n, (element, most) in enumerate(Counter(army).items()):
            counts.append(count := Count(f"lost{index}_{n}", element.type, self._described(element), most))
            label = _("%(clan)s: %(troops)s lost") % {"clan": clan, "troops": count.troops}
            self.fields[count.field] = count_field(label, lost[element], most)
        label, died = _("The leader of %s died") % clan, earlier.leader_died[index]
        self.fields[f"died{index}"] = forms.BooleanField(label=label, required=False, initial=died)
        return counts

    @property
    def earlier(self) -> Outcome | None:
        """What is being amended or corrected, so that only the mistake need be changed."""
        battle = self.battle
        own = battle.reports[battle.sides.index(self.side)] if self.side in battle.sides else None
        return battle.outcome or own

    def shows(self) -> object:
        # A contingent that comes or goes changes what each count stands for.
        return self.battle.number, self.battle.contingents

    def _described(self, element: Element) -> str:
        names = {"troops": troops_label(element.type), "kyoto": self.board.map.kyoto}
        if element.leader:
            return _("%(troops)s, the leader's") % names
        return _("%(troops)s, from %(kyoto)s") % names if element.kyoto else names["troops"]

    def outcome(self) -> Outcome:
        given = self.cleaned_data
        winner = None if given["winner"] == "draw" else int(given["winner"])
        if self.battle.is_raid:
            return Outcome(winner)
        first, second = (
            places_of(army, {each: given[f"lost{index}_{n}"] or 0 for n, each in enumerate(Counter(army))})
            for index, army in enumerate(self.battle.armies)
        )
        return Outcome(winner, (first, second), (given["died0"], given["died1"]))

    def action(self) -> object:
        return reports.Report(self.battle.number, self.outcome())


class SettleForm(ReportForm):
    """The organiser upholds a report, sends the battle to dice, or gives a result of their own."""

    name, makes = "settle", reports.Settle

    def results(self) -> list[tuple[str, str]]:
        clans = map(self.board.clan_name, self.battle.sides)
        upheld = [(f"report{index}", _("As %s reports") % clan) for index, clan in enumerate(clans)]
        return [*super().results(), *upheld, (DICE, _("Let the dice decide"))]

    @property
    def rulings(self) -> list[forms.boundfield.BoundWidget]:
        """The choices of result. They stand outside the form, so that a new report keeps typed losses."""
        self.fields["winner"].widget.attrs["form"] = f"move-{self.stamp}"
        missing = [f"report{index}" for index, report in enumerate(self.battle.reports) if not report]
        return [choice for choice in self["winner"].subwidgets if choice.data["value"] not in missing]

    def action(self) -> object:
        ruled = {"report0": self.battle.reports[0], "report1": self.battle.reports[1], DICE: None}
        winner = self.cleaned_data["winner"]
        if winner.startswith("report"):
            self.check_reports()
            if not ruled[winner]:
                raise Refused("campaign.reports-changed")
        return reports.Settle(self.battle.number, ruled[winner] if winner in ruled else self.outcome())


class ConfirmForm(BattleForm):
    name, makes, only_buttons = "confirm", reports.Confirm, True

    def add_fields(self) -> None:
        self.report = reports.report_to_confirm(self.battle, self.side)
        self.report_stamp = digest(self.report)
        self.fields["shown"] = forms.CharField()

    def action(self) -> object:
        if self.report is None or self.cleaned_data["shown"] != self.report_stamp:
            raise Refused("campaign.report-changed")
        return reports.Confirm(self.battle.number, self.report)


class VoteForm(BattleForm):
    name, makes = "vote", reports.BackReport

    def add_fields(self) -> None:
        choices = [(str(side), _("As %s reports") % name) for side, name in self.named(self.battle.sides)]
        votes = {voter: DICE if backed is None else str(backed) for voter, backed in self.battle.votes}
        label, choices = _("How should it be settled?"), [*choices, (DICE, _("By dice"))]
        self.fields["clan"] = pick_one(label, choices, str, initial=votes.get(self.side))

    def shows(self) -> object:
        return self.battle.number, self.reports_stamp

    def action(self) -> object:
        self.check_reports()
        backed = self.cleaned_data["clan"]
        return reports.BackReport(self.battle.number, None if backed == DICE else int(backed))


class ReopenForm(BattleForm):
    name, makes, only_buttons = "reopen", reports.Reopen, True


BATTLE_FORMS = (DateForm, DiceForm, ReportForm, ConfirmForm, SettleForm, VoteForm, ReopenForm)
