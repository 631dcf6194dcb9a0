"""What a player decides for their own clan: its army, orders, winter, spoils and ballot."""

from collections import Counter
from dataclasses import replace

from django import forms
from django.utils.translation import gettext as _

from campaigns.forms.base import CampaignForm, ElementsForm, button_form, same, type_choices, yes_or_no
from campaigns.map_file import LONGEST_NAME
from campaigns.rules import battles, gathering, ninja, orders, queue, vassals, victory, winter
from campaigns.rules.elements import FIGURES, starting_limits
from campaigns.rules.leaders import halted
from campaigns.rules.state import Muster, Order, Preferences, QueuedOrder, WinterPlan
from core.ui.forms import WholeNumber, pick_one

LOSSES = ("loss0", "loss1", "loss2")


class ReadyForm(CampaignForm):
    """Has the fields that buttons set. Each button sends the whole form, or what was typed would be lost."""

    ready = yes_or_no(required=False, empty_value=None)
    buy_ninja = forms.BooleanField(required=False)


class MusterForm(ElementsForm):
    name, makes = "muster", gathering.SealMuster
    budget = FIGURES.army_size

    def add_fields(self) -> None:
        muster = self.seen.secrets.muster or gathering.usual_muster(self.board, self.side)
        self.add_counts(muster.elements)
        self.add_select("leader", _("The leader's element"), type_choices(), initial=muster.leader)
        cities = self.board.position.cities_of(self.side)
        self.add_select("city", _("Where the army starts"), same(cities), initial=muster.city)
        self.limits = starting_limits(self.board.has_rule("one-skirmisher"))
        self.sealed = self.side in self.board.ready

    def shows(self) -> object:
        return self.side, self.sealed, self.limits

    def action(self) -> object:
        muster = Muster(self.elements(), self.cleaned_data["leader"], self.cleaned_data["city"])
        return gathering.SealMuster(muster)


class MarchForm(CampaignForm):
    name, makes, only_buttons = "march", orders.OrderMarch, True
    city = forms.CharField(max_length=LONGEST_NAME)


class OrderForm(ReadyForm):
    """With scripts a march is a form of its own, so that quick taps queue. Without, it comes as `city`."""

    name, makes = "order", orders.GiveOrder
    city = forms.CharField(required=False, max_length=LONGEST_NAME)

    def add_fields(self) -> None:
        order = self.seen.secrets.order
        if (lord := self.seen.clan.lord) is not None and vassals.may_revolt(self.board, self.side):
            self.fields["revolt"] = forms.BooleanField(
                label=_("Revolt against %s") % self.board.clan_name(lord),
                help_text=_("It is secret until the armies march, and from then on you are enemies."),
                required=False,
                initial=order.revolt,
            )
        if self.army and self.army.inside and not halted(self.board, self.side):
            self.fields["sally"] = forms.BooleanField(
                label=_("Have the army sally, and fight the besiegers"),
                help_text=_("Otherwise it stays inside, whatever you pick below."),
                required=False,
                initial=order.sally,
            )
        label = _("If attacked in a city of yours")
        stances = [("battle", _("Give battle")), ("siege", _("Stand siege"))]
        self.fields["stance"] = pick_one(label, stances, str, initial=order.stance)
        if rivals := self.named(ninja.targets(self.seen)):
            label = _("Send a ninja for the leader of")
            self.add_select("ninja", label, rivals, int, blank=_("Nobody"), initial=order.ninja)
        self._add_preferences(self.seen.secrets.preferences)

    def _add_preferences(self, saved: Preferences) -> None:
        crossings = [("ahead", _("The city I was marching on")), ("back", _("The city I set out from"))]
        self.add_select("crossing", _("If I win a crossing, fight at"), crossings, initial=saved.crossing)
        position, owners, types = self.board.position, sorted(self.board.position.owners), type_choices()
        cities = [city for city in owners if position.friendly(self.side, city) or city == saved.retreat]
        label, nearest = _("If I cannot retreat the way I came, go to"), _("Whichever is nearest my capital")
        self.add_select("retreat", label, same(cities), blank=nearest, initial=saved.retreat)
        losses, usual = iter(saved.losses), _("As usual")
        for name, label in zip(LOSSES, (_("Give up first"), _("Then"), _("And then")), strict=True):
            self.add_select(name, label, types, blank=usual, initial=next(losses, None))
        label, best = _("An heir takes"), _("The best samurai left")
        self.add_select("heir", label, types, blank=best, initial=saved.heir)

    def action(self) -> object:
        given = self.cleaned_data
        march, sally = self.seen.secrets.order.march, given.get("sally", False)
        if city := given["city"]:
            march, sally = None if self.army and city == self.army.city else city, False
        elif march not in orders.marches_open(self.board, self.side):
            march = None  # The organiser has moved the army since the march was ordered.
        order = Order(march, given["stance"], sally, given.get("ninja"), given.get("revolt", False))
        losses = dict.fromkeys(given[name] for name in LOSSES if given[name])
        preferences = Preferences(given["crossing"], given["retreat"], tuple(losses), given["heir"])
        return orders.GiveOrder(order, preferences, given["ready"], given["buy_ninja"])


class QueueForm(CampaignForm):
    """One tap queues one turn. It names the turn, so a second tap or a stale page queues no other."""

    name, makes, fits_any_moment = "queue", queue.QueueOrder, True
    serial = WholeNumber(min_value=0)
    city = forms.CharField(required=False, max_length=LONGEST_NAME)

    def add_fields(self) -> None:
        self.route = queue.route(self.seen)
        secrets = self.seen.secrets
        last = secrets.queue[-1] if secrets.queue else secrets.order
        label = _("Stand siege if attacked in a city of yours")
        self.fields["siege"] = forms.BooleanField(label=label, required=False, initial=last.stance == "siege")

    def shows(self) -> object:
        return all(leg.order for leg in self.route)

    def action(self) -> object:
        given = self.cleaned_data
        order = QueuedOrder(given["serial"], given["city"] or None, "siege" if given["siege"] else "battle")
        return queue.QueueOrder(order)


class UnqueueForm(CampaignForm):
    name, makes, only_buttons, fits_any_moment = "unqueue", queue.Unqueue, True, True
    serial = WholeNumber(min_value=0)


class WinterForm(ElementsForm, ReadyForm):
    name, makes = "winter", winter.PlanWinter
    limits = tuple(replace(limit, least=0) for limit in FIGURES.limits if limit.most)

    def add_fields(self) -> None:
        plan, self.budget = self.seen.secrets.winter, self.seen.replacements
        self.held = [element.type for element in self.army.elements if not element.kyoto] if self.army else []
        self.add_counts(plan.bought)
        cities = same(self.board.position.cities_of(self.side))
        quarters = plan.quarters or winter.usual_quarters(self.board, self.side)
        self.add_select("quarters", _("Winter quarters"), cities, required=False, initial=quarters)

    def shows(self) -> object:
        return self.budget, self.held

    def action(self) -> object:
        given = self.cleaned_data
        plan = WinterPlan(self.elements(), given["quarters"])
        return winter.PlanWinter(plan, given["ready"], given["buy_ninja"])


class SpoilsForm(ElementsForm):
    name, makes = "spoils", battles.TakeSpoils

    def add_fields(self) -> None:
        assert self.board.spoils
        self.budget = self.board.spoils.count
        self.add_counts(battles.usual_spoils(self.board.spoils).types, Counter(self.board.spoils.survivors))
        if cities := self.board.spoils.cities:
            self.add_select("city", _("The city that you take"), same(cities), initial=cities[0])

    def action(self) -> object:
        return battles.TakeSpoils(self.elements(), self.cleaned_data.get("city"))


class BallotForm(CampaignForm):
    name, makes = "ballot", victory.CastBallot

    def add_fields(self) -> None:
        others = self.named(side for side in self.board.position.players if side != self.side)
        label = _("Who best showed the samurai spirit?")
        self.fields["clan"] = pick_one(label, others, initial=self.seen.secrets.ballot)

    def shows(self) -> object:
        return [clan.honour for clan in self.board.position.clans]


BUTTON_FORMS = (button_form("begin", gathering.Begin), button_form("ninja", ninja.BuyNinja))
ORDER_FORMS = (MarchForm, OrderForm, QueueForm, UnqueueForm)
TURN_FORMS = (MusterForm, *ORDER_FORMS, WinterForm, SpoilsForm, BallotForm, *BUTTON_FORMS)
