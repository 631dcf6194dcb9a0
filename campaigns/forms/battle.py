"""Dates, reports and disputes. Each form is `about` one battle."""

from collections import Counter
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from campaigns.forms.base import CampaignForm, count_field
from campaigns.rules import reports
from campaigns.rules.elements import TYPES, Element
from campaigns.rules.state import Battle, Outcome
from core.engine.game import Refused, digest
from core.ui.forms import pick_one

DICE = "dice"
CHANGED = "The reports have changed. Check them again first."


class BattleForm(CampaignForm):
    @property
    def battle(self) -> Battle:
        battle: Battle = self.about
        return battle

    def shows(self) -> object:
        return self.battle.number, self.battle.status

    @property
    def reports_stamp(self) -> str:
        return digest(self.battle.reports)

    def check_reports(self) -> None:
        """Nobody upholds a report that was amended after they read it."""
        if self.data.get("shown", self.reports_stamp) != self.reports_stamp:
            raise Refused(CHANGED)


class LocalMoment(forms.DateTimeField):
    """A date and time in the club's zone."""

    def __init__(self, zone: str, **options: Any) -> None:
        self.zone = ZoneInfo(zone)
        widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
        messages = {"required": "Enter a date and a time.", "invalid": "Enter a date and a time."}
        super().__init__(widget=widget, error_messages=messages, **options)

    def prepare_value(self, value: Any) -> Any:
        with timezone.override(self.zone):
            return super().prepare_value(value)

    def to_python(self, value: Any) -> Any:
        with timezone.override(self.zone):
            return super().to_python(value)


class DateForm(BattleForm):
    name, makes = "date", reports.ProposeDate

    def add_fields(self) -> None:
        zone = self.board.times.zone
        self.fields["date"] = LocalMoment(zone, label=f"Date and time ({zone})", initial=self.battle.date)

    def shows(self) -> object:
        return self.battle.date_agreed_by

    def deed(self) -> object:
        return reports.ProposeDate(self.battle.number, self.cleaned_data["date"])


class DiceForm(BattleForm):
    name, makes, only_buttons = "dice", reports.OfferDice, True

    def add_fields(self) -> None:
        self.fields["offered"] = pick_one("Offer dice", [("yes", "Yes"), ("no", "No")], coerce="yes".__eq__)

    def deed(self) -> object:
        return reports.OfferDice(self.battle.number, self.cleaned_data["offered"])


class ReportForm(BattleForm):
    name = "report"
    makes: ClassVar[type] = reports.Report
    other_results = [("draw", "It was a draw")]

    def add_fields(self) -> None:
        winners = [(str(seat), f"{name} won") for seat, name in self.named(self.battle.sides)]
        earlier = self.earlier
        winner = earlier and ("draw" if earlier.winner is None else str(earlier.winner))
        self.fields["winner"] = pick_one("Who won?", [*winners, *self.other_results], str, initial=winner)
        for side, (_, clan) in enumerate(self.named(self.battle.sides)):
            lost = (
                Counter(self.battle.armies[side][place] for place in earlier.lost[side])
                if earlier
                else Counter()
            )
            for n, (element, count) in enumerate(Counter(self.battle.armies[side]).items()):
                self.fields[f"lost{side}_{n}"] = count_field(
                    f"{clan}: {self._described(element)} lost", lost[element], count
                )
            self.fields[f"died{side}"] = forms.BooleanField(
                label=f"The leader of {clan} died",
                required=False,
                initial=earlier and earlier.leader_died[side],
            )

    @property
    def earlier(self) -> Outcome | None:
        """What is being amended or corrected, so that only the mistake need be changed."""
        battle = self.battle
        own = battle.reports[battle.sides.index(self.seat)] if self.seat in battle.sides else None
        return battle.outcome or own

    @property
    def sides(self) -> list[dict[str, Any]]:
        return [
            {
                "clan": self.board.clan_name(seat),
                "died": self[f"died{side}"],
                "counts": [
                    {
                        "code": element.type,
                        "name": self._described(element),
                        "field": self[f"lost{side}_{n}"],
                        "most": count,
                    }
                    for n, (element, count) in enumerate(Counter(self.battle.armies[side]).items())
                ],
            }
            for side, seat in enumerate(self.battle.sides)
        ]

    def shows(self) -> object:
        return self.battle.number

    def _described(self, element: Element) -> str:
        whose = ", the leader's" if element.leader else f", from {self.board.map.kyoto}" * element.kyoto
        return TYPES[element.type] + whose

    def outcome(self) -> Outcome:
        given = self.cleaned_data
        first, second = (
            tuple(
                army.index(element) + nth
                for n, element in enumerate(Counter(army))
                for nth in range(given[f"lost{side}_{n}"] or 0)
            )
            for side, army in enumerate(self.battle.armies)
        )
        winner = None if given["winner"] == "draw" else int(given["winner"])
        return Outcome(winner, (first, second), (given["died0"], given["died1"]))

    def deed(self) -> object:
        return reports.Report(self.battle.number, self.outcome())


class SettleForm(ReportForm):
    """The organiser upholds a report, sends the battle to dice, or gives a result of their own."""

    name, makes = "settle", reports.Settle

    def add_fields(self) -> None:
        upheld = [
            (f"report{side}", f"As {name} reports")
            for side, (_, name) in enumerate(self.named(self.battle.sides))
        ]
        self.other_results = [("draw", "It was a draw"), *upheld, (DICE, "Let the dice decide")]
        super().add_fields()

    @property
    def rulings(self) -> list[forms.boundfield.BoundWidget]:
        """Drawn outside the form, so that a new report changes these and keeps the losses typed."""
        self.fields["winner"].widget.attrs["form"] = f"move-{self.stamp}"
        missing = [f"report{side}" for side, report in enumerate(self.battle.reports) if not report]
        return [choice for choice in self["winner"].subwidgets if choice.data["value"] not in missing]

    def deed(self) -> object:
        ruled = {"report0": self.battle.reports[0], "report1": self.battle.reports[1], DICE: None}
        winner = self.cleaned_data["winner"]
        if winner.startswith("report"):
            self.check_reports()
            if not ruled[winner]:
                raise Refused(CHANGED)
        return reports.Settle(self.battle.number, ruled[winner] if winner in ruled else self.outcome())


class ConfirmForm(BattleForm):
    name, makes, only_buttons = "confirm", reports.Confirm, True

    def add_fields(self) -> None:
        self.report = reports.report_to_confirm(self.battle, self.seat)
        self.fields["shown"] = forms.CharField()

    @property
    def report_stamp(self) -> str:
        return digest(self.report)

    def deed(self) -> object:
        if self.report is None or self.cleaned_data["shown"] != self.report_stamp:
            raise Refused("The report has been changed. Check it again before you confirm.")
        return reports.Confirm(self.battle.number, self.report)


class VoteForm(BattleForm):
    name, makes = "vote", reports.BackReport

    def add_fields(self) -> None:
        choices = [(str(seat), f"As {name} reports") for seat, name in self.named(self.battle.sides)]
        votes = {voter: DICE if backed is None else str(backed) for voter, backed in self.battle.votes}
        self.fields["clan"] = pick_one(
            "How should it be settled?", [*choices, (DICE, "By dice")], str, initial=votes.get(self.seat)
        )

    def shows(self) -> object:
        return self.battle.number, self.reports_stamp

    def deed(self) -> object:
        self.check_reports()
        backed = self.cleaned_data["clan"]
        return reports.BackReport(self.battle.number, None if backed == DICE else int(backed))


class ReopenForm(BattleForm):
    name, makes, only_buttons = "reopen", reports.Reopen, True

    def deed(self) -> object:
        return reports.Reopen(self.battle.number)


FORMS = (DateForm, DiceForm, ReportForm, ConfirmForm, SettleForm, VoteForm, ReopenForm)
