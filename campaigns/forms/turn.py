"""What a player decides for their own clan: its army, orders, winter, spoils and ballot."""

from collections import Counter
from typing import Any

from django import forms

from campaigns.forms.base import CampaignForm, ElementsForm, same, select, type_choices
from campaigns.rules import gathering, ninja, orders, spoils, victory, winter
from campaigns.rules.elements import FIGURES, starting_limits
from campaigns.rules.state import Muster, Order, Preferences, WinterPlan
from core.ui.forms import pick_one

LOSS_LABELS = ("Give up first", "Then", "And then")


def _buttons() -> dict[str, forms.Field]:
    """Set by the one that was pressed. Each sends the whole form, or what was typed would be lost."""
    answers = [("yes", "Yes"), ("no", "No")]
    return {
        "ready": pick_one("Ready", answers, coerce="yes".__eq__, required=False, empty_value=None),
        "buy_ninja": forms.BooleanField(required=False),
    }


class MusterForm(ElementsForm):
    name, makes = "muster", gathering.SealMuster
    budget = FIGURES.army_size

    def add_fields(self) -> None:
        muster = self.seen.secrets.muster or gathering.usual_muster(self.board, self.seat)
        self.add_counts(muster.elements)
        self.fields["leader"] = select("The leader's element", type_choices(), initial=muster.leader)
        cities = self.board.position.cities_of(self.seat)
        self.fields["city"] = select("Where the army starts", same(cities), initial=muster.city)

    @property
    def limits(self) -> list[dict[str, Any]]:
        limits = starting_limits("one-skirmisher" in self.board.settings.house_rules)
        return [{"limit": limit, "least": limit.least, "held": 0} for limit in limits]

    @property
    def sealed(self) -> bool:
        return self.seat in self.board.ready

    def shows(self) -> object:
        return self.seat, self.sealed, self.limits

    def deed(self) -> object:
        return gathering.SealMuster(
            Muster(self.counted(), self.cleaned_data["leader"], self.cleaned_data["city"])
        )


class MarchForm(CampaignForm):
    name, makes, only_buttons = "march", orders.OrderMarch, True

    def add_fields(self) -> None:
        self.fields["city"] = select("City", same(self.board.map.neighbours))


class OrderForm(CampaignForm):
    """With scripts a march is a form of its own, so that quick taps queue. Without, it comes as `city`."""

    name, makes = "order", orders.GiveOrder

    def add_fields(self) -> None:
        order, standing = self.seen.secrets.order, self.seen.secrets.preferences
        if self.army and self.army.inside:
            self.fields["sally"] = forms.BooleanField(
                label="Have the army sally, and fight the besiegers",
                help_text="Otherwise it stays inside, whatever you pick below.",
                required=False,
                initial=order.sally,
            )
        stances = [("battle", "Give battle"), ("siege", "Stand siege")]
        self.fields["stance"] = pick_one("If attacked in a city of yours", stances, str, initial=order.stance)
        if rivals := ninja.targets(self.seen):
            self.fields["ninja"] = select(
                "Send a ninja for the leader of",
                [("", "Nobody"), *self.named(rivals)],
                int,
                required=False,
                initial=order.ninja,
            )
        crossings = [("ahead", "The city I was marching on"), ("back", "The city I set out from")]
        self.fields["crossing"] = select(
            "If I win a crossing, fight at", crossings, initial=standing.crossing
        )
        friendly = {
            city for city in self.board.map.neighbours if self.board.position.friendly(self.seat, city)
        }
        self.fields["retreat"] = select(
            "If I cannot retreat the way I came, go to",
            [
                ("", "Whichever is nearest my capital"),
                *same(sorted(friendly | {standing.retreat or ""} - {""})),
            ],
            required=False,
            initial=standing.retreat,
        )
        for n, label in enumerate(LOSS_LABELS):
            initial = standing.losses[n] if n < len(standing.losses) else None
            choices = [("", "As usual"), *type_choices()]
            self.fields[f"loss{n}"] = select(label, choices, required=False, initial=initial)
        heirs = [("", "The best samurai left"), *type_choices()]
        self.fields["heir"] = select("An heir takes", heirs, required=False, initial=standing.heir)
        self.fields["city"] = forms.CharField(required=False)
        self.fields.update(_buttons())

    @property
    def preferences(self) -> list[forms.BoundField]:
        return [self[name] for name in ("crossing", "retreat", "loss0", "loss1", "loss2", "heir")]

    def deed(self) -> object:
        given = self.cleaned_data
        march, sally = self.seen.secrets.order.march, given.get("sally", False)
        if city := given["city"]:
            march, sally = None if self.army and city == self.army.city else city, False
        elif march not in orders.marches_open(self.board, self.seat):
            march = None  # The organiser has moved the army since the march was ordered.
        order = Order(march, given["stance"], sally, given.get("ninja"))
        losses = dict.fromkeys(given[f"loss{n}"] for n in range(len(LOSS_LABELS)) if given[f"loss{n}"])
        preferences = Preferences(given["crossing"], given["retreat"], tuple(losses), given["heir"])
        return orders.GiveOrder(order, preferences, given["ready"], given["buy_ninja"])


class NinjaForm(CampaignForm):
    name, makes, only_buttons = "ninja", ninja.BuyNinja, True


class WinterForm(ElementsForm):
    name, makes = "winter", winter.PlanWinter

    @property
    def budget(self) -> int:
        return self.seen.replacements

    @property
    def held(self) -> list[str]:
        return [element.type for element in self.army.elements if not element.kyoto] if self.army else []

    def add_fields(self) -> None:
        plan = self.seen.secrets.winter
        self.add_counts(plan.bought)
        self.fields["quarters"] = select(
            "Winter quarters",
            same(self.board.position.cities_of(self.seat)),
            required=False,
            initial=plan.quarters or winter.usual_quarters(self.board, self.seat),
        )
        self.fields.update(_buttons())

    @property
    def limits(self) -> list[dict[str, Any]]:
        return [
            {"limit": limit, "least": 0, "held": limit.count(self.held)}
            for limit in FIGURES.limits
            if limit.most
        ]

    def shows(self) -> object:
        return self.budget, self.held

    def deed(self) -> object:
        given = self.cleaned_data
        return winter.PlanWinter(
            WinterPlan(self.counted(), given["quarters"]), given["ready"], given["buy_ninja"]
        )


class SpoilsForm(ElementsForm):
    name, makes = "spoils", spoils.TakeSpoils

    @property
    def budget(self) -> int:
        return self.board.spoils.count if self.board.spoils else 0

    def add_fields(self) -> None:
        assert self.board.spoils
        self.add_counts(spoils.usual_spoils(self.board.spoils).types, Counter(self.board.spoils.survivors))

    def deed(self) -> object:
        return spoils.TakeSpoils(self.counted())


class BallotForm(CampaignForm):
    name, makes = "ballot", victory.CastBallot

    def add_fields(self) -> None:
        position = self.board.position
        others = [
            (seat, f"{name}, with {position.clans[seat].honour} honour")
            for seat, name in self.named(position.players)
            if seat != self.seat
        ]
        self.fields["clan"] = pick_one(
            "Who best showed the samurai spirit?", others, initial=self.seen.secrets.ballot
        )


class BeginForm(CampaignForm):
    name, makes, only_buttons = "begin", gathering.Begin, True
