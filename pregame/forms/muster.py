"""Picking a list to bring."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django import forms

from armies.rules.army import Army, faction_name
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.comparison import title
from armies.rules.points import total_points
from armies.rules.restrictions import judge
from armies.starters import starters
from pregame.forms.base import PregameForm
from pregame.forms.paper import PAPER, paper_army, paper_fields
from pregame.rules.game import Action
from pregame.rules.muster import BringArmy, unknown_entries, why_not
from pregame.rules.state import Board
from sengoku.accounts.forms import NameForm
from sengoku.accounts.models import Player

LATER = "later"


@dataclass(frozen=True)
class Offer:
    """A list that a player might bring."""

    key: str
    army: Army
    catalogue: Catalogue
    starter: bool
    why_not: str | None
    # What it was built on. `catalogue` is what it is priced by here.
    own: Catalogue

    @property
    def faction(self) -> str:
        return faction_name(self.army, self.catalogue)

    @property
    def points(self) -> int:
        return total_points(self.army, self.catalogue)

    @cached_property
    def note(self) -> str:
        """Which catalogue it comes from, and why its cost or legality is not what its owner last saw."""
        if self.own == self.catalogue:
            return "" if self.own == standard_catalogue() else f"Built on {title(self.own)}."
        there, here = judge(self.army, self.own), judge(self.army, self.catalogue)
        facts = [f"costs {there.points} points"] * (there.points != here.points)
        facts += ["is legal" if there.legal else "is not legal"] * (there.legal != here.legal)
        if not facts:
            return "It costs the same by this game's catalogue."
        return f"This game's catalogue decides. By its own, {title(self.own)}, it {' and '.join(facts)}."


class ArmyField(forms.ChoiceField):
    """A player's own lists and then the starters. Whether one may be played is for the rules to say.

    A `discreet` one is for a device that is passed round. It gives no totals, since they count stratagems.
    """

    def __init__(
        self,
        player: Player | None,
        board: Board | None,
        seat: int,
        allow_later: bool = False,
        discreet: bool = False,
    ) -> None:
        stored = player.lists.select_related("built_on") if player else ()
        found = [(saved.pk, saved.army, saved.catalogue, False) for saved in stored]
        found += [(f"starter-{key}", army, standard_catalogue(), True) for key, army in starters().items()]
        self.offers = {}
        for key, army, own, starter in found:
            # A game prices both lists by its own catalogue.
            catalogue = board.catalogue if board and not unknown_entries(army, board.catalogue) else own
            if own != catalogue and total_points(army, own) <= (army.limit or 0) < total_points(
                army, catalogue
            ):
                # Its own limit was set for other prices. The game's is the one that counts.
                army = replace(army, limit=None)
            reason = _why_not(army, catalogue, board, seat)
            if reason and discreet:
                reason = "It is not legal, or does not fit this game's terms."
            self.offers[key] = Offer(key, army, catalogue, starter, reason, own)
        self.allow_later, self.discreet = allow_later, discreet
        self.allow_paper = not (board and board.terms.occasion)
        self.catalogue = board.catalogue if board else standard_catalogue()
        # The label carries all that is shown, so that an edit to a list refreshes the form.
        choices = [
            (key, f"{offer.army.name} {offer.points} {offer.why_not} {offer.note}")
            for key, offer in self.offers.items()
        ]
        super().__init__(
            label="Your army",
            choices=[*choices, (PAPER, PAPER)] + [(LATER, LATER)] * allow_later,
            error_messages={"required": "Pick a list.", "invalid_choice": "That list is no longer here."},
        )

    def brought(self, cleaned: dict[str, Any]) -> BringArmy | None:
        """None for later. May raise Refused."""
        if cleaned["army"] == PAPER:
            return BringArmy(paper_army(cleaned, self.catalogue), self.catalogue, on_paper=True)
        if offer := self.offers.get(cleaned["army"]):
            return BringArmy(offer.army, offer.catalogue, "" if offer.starter else offer.key)
        return None


def _why_not(army: Army, catalogue: Catalogue, board: Board | None, seat: int) -> str | None:
    if board:
        return why_not(army, catalogue, board, seat)
    return None if judge(army, catalogue).legal else "It is not legal yet."


class EntryForm(NameForm):
    """How a player comes to a game, as its host or by invitation."""

    def __init__(self, data: Any, player: Player | None, board: Board | None, seat: int) -> None:
        super().__init__(data, initial={"name": player.name if player else ""}, use_required_attribute=False)
        self.army_field = self.fields["army"] = ArmyField(player, board, seat, allow_later=True)
        self.fields.update(paper_fields(self.army_field.catalogue))
        if all(offer.why_not for offer in self.army_field.offers.values()):
            self.initial["army"] = LATER


class BringArmyForm(PregameForm):
    name, makes = "army", BringArmy

    def add_fields(self) -> None:
        army = self.seen.secrets.army
        on_paper = army if army and not army.units else None
        field = ArmyField(self.player, self.board, self.seat, discreet=bool(self.about))
        self.army_field = self.fields["army"] = field
        same = (key for key, offer in field.offers.items() if offer.army == army)
        field.initial = PAPER if on_paper else next(same, None)
        self.fields.update(paper_fields(self.board.catalogue, on_paper))

    def action(self) -> Action:
        brought = self.army_field.brought(self.cleaned_data)
        assert brought
        return brought
