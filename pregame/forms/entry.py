"""Hosting a game, and joining one by invitation."""

import json
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from armies.rules.catalogue import standard_catalogue
from core.accounts.forms import NameForm
from core.accounts.models import Player
from core.engine.partners import team_size_field
from core.engine.play_mode import play_mode_fields
from core.ui.forms import pick_one
from pregame.forms.base import ASKS
from pregame.forms.muster import ArmyField, Offer, factions_for
from pregame.forms.paper import paper_fields, read_back
from pregame.forms.scenario import scenario_field, staged
from pregame.forms.temperament import temperament_field, temperament_from
from pregame.forms.terms import terms_fields, terms_from
from pregame.rules.muster import new_pregame
from pregame.rules.state import HOST, Board, State
from pregame.rules.terms import LIMITS, Terms

USUAL_POINTS = (400, 600, 800, 1000, 1500)


class EntryForm(NameForm):
    def __init__(self, data: QueryDict | None, player: Player | None, board: Board | None, side: int) -> None:
        super().__init__(data, initial={"name": player.name if player else ""}, use_required_attribute=False)
        self.fields["name"].help_text = _("Optional. Without one you go by your faction.")
        self.army_field = self.fields["army"] = ArmyField(player, board, side, allow_later=True)
        self.fields.update(paper_fields(self.army_field.catalogue))

    def clean(self) -> None:
        self.reading = read_back(self, self.army_field.catalogue)

    @property
    def has_faults(self) -> bool:
        """Whether any of its errors is more than a question."""
        return any(error.code != ASKS for errors in self.errors.as_data().values() for error in errors)


class HostForm(EntryForm):
    """It suggests terms that suit the list that the player came from, or else their latest."""

    # The fields behind the page's fold.
    FOLDED = (
        "name",
        "opponent",
        "second_name",
        "temperament",
        "dice",
        "other_limit",
        "width",
        "depth",
        "scenery",
        "house_rules",
    )

    def __init__(self, data: QueryDict | None, player: Player | None, wanted: str) -> None:
        super().__init__(data, player, None, HOST)
        picker = self.army_field
        picker.factions = factions_for(Terms(), picker.catalogue, HOST)
        picker.put_first(wanted)
        own = next((offer for offer in picker.offers.values() if not (offer.why_not or offer.starter)), None)
        if own and own.key == wanted:
            self.initial["army"] = wanted
        terms = _terms_for(own) if own else Terms()
        self.fields.update(terms_fields(terms), **play_mode_fields(), team_size=team_size_field())
        self.fields["temperament"] = temperament_field()
        self.fields["scenario"] = self._scenario_field(terms)
        limit = terms.limits[HOST]
        usual = [(points, f"{points:,}") for points in USUAL_POINTS]
        self.fields["points"] = pick_one(_("Points"), usual, required=False, initial=limit)
        typed = self.fields["limit"]
        typed.required, typed.initial = False, None if limit in USUAL_POINTS else limit
        typed.widget.attrs |= {"placeholder": _("Other"), "aria-label": _("Other points limit")}

    def _scenario_field(self, terms: Terms) -> forms.Field:
        """It tells the page's script which factions each choice leaves to the host."""
        field, catalogue = scenario_field(terms), self.army_field.catalogue
        keys = [key for key, label in getattr(field, "choices", ())]
        factions = {key: factions_for(staged(terms, {"scenario": key}), catalogue, HOST) for key in keys}
        field.widget.attrs |= {"data-factions": json.dumps(factions), "aria-label": field.label}
        return field

    def clean(self) -> None:
        """A figure that was typed counts before the row of usual ones."""
        super().clean()
        cleaned: dict[str, Any] = self.cleaned_data
        if "limit" in cleaned and cleaned["limit"] is None:
            cleaned["limit"] = cleaned.get("points")
            if not cleaned["limit"]:
                self.add_error("limit", forms.ValidationError(_("Pick the points, or type a figure.")))

    @property
    def is_unfolded(self) -> bool:
        return any(name in self.errors for name in self.FOLDED)

    def first_state(self) -> State:
        """The game takes the catalogue of the host's list. A ready army is then made to its terms."""
        offer = self.army_field.offers.get(self.cleaned_data["army"])
        terms = staged(terms_from(self.cleaned_data), self.cleaned_data)
        state = new_pregame(terms, offer.catalogue if offer else standard_catalogue())
        state = state.with_board(replace(state.board, temperament=temperament_from(self.cleaned_data)))
        self.army_field.board = state.board
        return state


def _terms_for(offer: Offer) -> Terms:
    # A round figure for a list with no limit, since its exact total would tell of its stratagems.
    limit = min(offer.army.limit or -(-offer.points // 100) * 100 or 100, LIMITS[-1])
    return Terms((limit, limit), house_rules=offer.army.house_rules)
