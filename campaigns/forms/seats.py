"""Who plays a clan: a partner, a deputy and a stand-in. The forms are `about` the game, or one battle."""

from collections.abc import Sequence

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms.base import UNPICKED, CampaignForm, button_form
from campaigns.rules import absences, seats, stand_ins
from campaigns.rules.state import Battle
from campaigns.seating import people
from campaigns.seating.people import Candidate
from core.engine.game import Refused
from core.engine.models import Game, Seat


class PersonForm(CampaignForm):
    """A form on which somebody is picked."""

    def add_people(
        self, name: str, label: object, first: tuple[str, object], found: Sequence[Candidate]
    ) -> None:
        by_id = {str(each.player_id): each for each in found}
        choices = [first, *((id, self._described(each)) for id, each in by_id.items())]
        self.add_select(name, label, choices, by_id.get, required=first == UNPICKED)

    def _described(self, person: Candidate) -> str:
        if person.clan is None:
            return person.name
        return _("%(player)s (%(clan)s)") % {"player": person.name, "clan": self.board.clan_name(person.clan)}


class AwayForm(PersonForm):
    name, makes = "away", absences.GoAway
    fits_any_moment = True
    back = forms.DateField(
        label=_("Back on"),
        widget=forms.DateInput({"type": "date"}),
        error_messages=dict.fromkeys(("required", "invalid"), _("Enter a date.")),
    )

    def add_fields(self) -> None:
        found = people.possible_deputies(self.about, self.board, self.side)
        self.add_people("deputy", _("Leave my clan to"), ("", _("The computer")), found)
        label = _("My deputy may see my clan's orders, ninja and new letters, even if they play a rival")
        self.fields["trusted"] = forms.BooleanField(label=label, required=False)

    def action(self) -> object:
        back, deputy = self.cleaned_data["back"], self.cleaned_data["deputy"]
        if deputy is None:
            return absences.GoAway(back)
        if not self.cleaned_data["trusted"]:
            raise Refused("campaign.deputy-not-trusted", "trusted", name=deputy.name)
        return absences.GoAway(back, deputy.player_id, deputy.clan)


class LeavePartnerForm(CampaignForm):
    name, makes = "leave_partner", seats.PartWays
    fits_any_moment = only_buttons = True

    @property
    def pair(self) -> list[Seat]:
        return people.players_of(self.about, self.board, self.side)

    @property
    def partner(self) -> Seat:
        return next(seat for seat in self.pair if seat.player != self.player)

    def action(self) -> object:
        return seats.PartWays(self.player.pk)


class DismissPartnerForm(LeavePartnerForm):
    """Whoever shared their clan may take that back."""

    name = "dismiss_partner"

    def concerns(self) -> str:
        return str(self.partner.listener)

    @property
    def is_allowed(self) -> bool:
        return self.pair[0].player == self.player

    def action(self) -> object:
        if not self.is_allowed:
            raise Refused("engine.not-yours")
        return seats.PartWays(self.partner.player_id or 0, dismissed=True)


class RemovePartnerForm(PersonForm):
    name, makes = "remove_partner", seats.RemovePartner
    fits_any_moment = True

    def add_fields(self) -> None:
        sides = [side for side in self.board.shared if side != self.side]
        pairs = [seat for side in sides for seat in people.players_of(self.about, self.board, side)]
        found = [Candidate(seat.player_id or 0, str(seat), seat.side) for seat in pairs]
        self.add_people("player", _("Player"), UNPICKED, found)

    def action(self) -> object:
        return seats.RemovePartner(self.cleaned_data["player"].clan, self.cleaned_data["player"].player_id)


class NameStandInForm(PersonForm):
    name, makes = "stand_in", stand_ins.NameStandIn
    game: Game

    def add_fields(self) -> None:
        found = people.possible_stand_ins(self.game, self.board, self.about)
        self.add_people("player", _("Stand-in"), UNPICKED, found)

    def action(self) -> object:
        person = self.cleaned_data["player"]
        return stand_ins.NameStandIn(self.about.number, person.player_id, person.clan)


class DropStandInForm(CampaignForm):
    name, makes, only_buttons = "drop_stand_in", stand_ins.DropStandIn, True

    def action(self) -> object:
        return stand_ins.DropStandIn(self.about.number)


def stand_in_forms(game: Game, battle: Battle, side: int) -> list[type[CampaignForm]]:
    """For the page of a battle or a raid, whose forms are `about` it, and so need telling of the game."""
    naming: type[CampaignForm] = type("NameStandInForm", (NameStandInForm,), {"game": game})
    moves = stand_ins.moves_in(battle, side)
    return [form for form in (naming, DropStandInForm) if form.makes in moves]


StandDownForm = button_form("stand_down", absences.StandDown)
SEATING_FORMS = (AwayForm, StandDownForm, LeavePartnerForm, DismissPartnerForm)
