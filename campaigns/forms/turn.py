"""What a player decides for their own clan: its army, orders, winter, spoils and ballot."""

from collections import Counter
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.forms.base import CampaignForm, ElementsForm, same, select, type_choices, yes_or_no
from campaigns.map_file import LONGEST_NAME
from campaigns.rules import gathering, ninja, orders, spoils, victory, winter
from campaigns.rules.elements import FIGURES, starting_limits
from campaigns.rules.state import Muster, Order, Preferences, WinterPlan
from core.ui.forms import pick_one

LOSS_LABELS = (gettext_lazy("Give up first"), gettext_lazy("Then"), gettext_lazy("And then"))


def _buttons() -> dict[str, forms.Field]:
    """The fields that buttons set. Each button sends the whole form, or what was typed would be lost."""
    return {
        "ready": yes_or_no(required=False, empty_value=None),
        "buy_ninja": forms.BooleanField(required=False),
    }


class MusterForm(ElementsForm):
    name, makes = "muster", gathering.SealMuster
    budget = FIGURES.army_size

    def add_fields(self) -> None:
        muster = self.seen.secrets.muster or gathering.usual_muster(self.board, self.side)
        self.add_counts(muster.elements)
        self.fields["leader"] = select(_("The leader's element"), type_choices(), initial=muster.leader)
        cities = self.board.position.cities_of(self.side)
        self.fields["city"] = select(_("Where the army starts"), same(cities), initial=muster.city)

    @property
    def limits(self) -> list[dict[str, Any]]:
        limits = starting_limits("one-skirmisher" in self.board.settings.house_rules)
        return [{"limit": limit, "least": limit.least, "held": 0} for limit in limits]

    @property
    def sealed(self) -> bool:
        return self.side in self.board.ready

    def shows(self) -> object:
        return self.side, self.sealed, self.limits

    def action(self) -> object:
        return gathering.SealMuster(
            Muster(self.elements(), self.cleaned_data["leader"], self.cleaned_data["city"])
        )


class MarchForm(CampaignForm):
    name, makes, only_buttons = "march", orders.OrderMarch, True

    def add_fields(self) -> None:
        self.fields["city"] = forms.CharField(max_length=LONGEST_NAME)


class OrderForm(CampaignForm):
    """With scripts a march is a form of its own, so that quick taps queue. Without, it comes as `city`."""

    name, makes = "order", orders.GiveOrder

    def add_fields(self) -> None:
        order, standing = self.seen.secrets.order, self.seen.secrets.preferences
        if self.army and self.army.inside:
            self.fields["sally"] = forms.BooleanField(
                label=_("Have the army sally, and fight the besiegers"),
                help_text=_("Otherwise it stays inside, whatever you pick below."),
                required=False,
                initial=order.sally,
            )
        stances = [("battle", _("Give battle")), ("siege", _("Stand siege"))]
        self.fields["stance"] = pick_one(
            _("If attacked in a city of yours"), stances, str, initial=order.stance
        )
        if rivals := ninja.targets(self.seen):
            self.fields["ninja"] = select(
                _("Send a ninja for the leader of"),
                [("", _("Nobody")), *self.named(rivals)],
                int,
                required=False,
                initial=order.ninja,
            )
        crossings = [("ahead", _("The city I was marching on")), ("back", _("The city I set out from"))]
        self.fields["crossing"] = select(
            _("If I win a crossing, fight at"), crossings, initial=standing.crossing
        )
        friendly = {
            city for city in self.board.map.neighbours if self.board.position.friendly(self.side, city)
        }
        self.fields["retreat"] = select(
            _("If I cannot retreat the way I came, go to"),
            [
                ("", _("Whichever is nearest my capital")),
                *same(sorted(friendly | {standing.retreat or ""} - {""})),
            ],
            required=False,
            initial=standing.retreat,
        )
        types = type_choices()
        for n, label in enumerate(LOSS_LABELS):
            initial = standing.losses[n] if n < len(standing.losses) else None
            choices = [("", _("As usual")), *types]
            self.fields[f"loss{n}"] = select(str(label), choices, required=False, initial=initial)
        heirs = [("", _("The best samurai left")), *types]
        self.fields["heir"] = select(_("An heir takes"), heirs, required=False, initial=standing.heir)
        self.fields["city"] = forms.CharField(required=False, max_length=LONGEST_NAME)
        self.fields.update(_buttons())

    @property
    def preferences(self) -> list[forms.BoundField]:
        return [self[name] for name in ("crossing", "retreat", "loss0", "loss1", "loss2", "heir")]

    def action(self) -> object:
        given = self.cleaned_data
        march, sally = self.seen.secrets.order.march, given.get("sally", False)
        if city := given["city"]:
            march, sally = None if self.army and city == self.army.city else city, False
        elif march not in orders.marches_open(self.board, self.side):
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
            _("Winter quarters"),
            same(self.board.position.cities_of(self.side)),
            required=False,
            initial=plan.quarters or winter.usual_quarters(self.board, self.side),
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

    def action(self) -> object:
        given = self.cleaned_data
        return winter.PlanWinter(
            WinterPlan(self.elements(), given["quarters"]), given["ready"], given["buy_ninja"]
        )


class SpoilsForm(ElementsForm):
    name, makes = "spoils", spoils.TakeSpoils

    @property
    def budget(self) -> int:
        return self.board.spoils.count if self.board.spoils else 0

    def add_fields(self) -> None:
        assert self.board.spoils
        self.add_counts(spoils.usual_spoils(self.board.spoils).types, Counter(self.board.spoils.survivors))

    def action(self) -> object:
        return spoils.TakeSpoils(self.elements())


class BallotForm(CampaignForm):
    name, makes = "ballot", victory.CastBallot

    def add_fields(self) -> None:
        position = self.board.position
        others = [
            (
                side,
                _("%(clan)s, with %(honour)d honour") % {"clan": name, "honour": position.clans[side].honour},
            )
            for side, name in self.named(position.players)
            if side != self.side
        ]
        self.fields["clan"] = pick_one(
            _("Who best showed the samurai spirit?"), others, initial=self.seen.secrets.ballot
        )


class BeginForm(CampaignForm):
    name, makes, only_buttons = "begin", gathering.Begin, True


TURN_FORMS = (MusterForm, BeginForm, MarchForm, OrderForm, NinjaForm, WinterForm, SpoilsForm, BallotForm)
