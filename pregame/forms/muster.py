"""Picking an army to bring."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from armies.listing import page_of
from armies.models import ArmyList
from armies.rules.army import Army, faction_name
from armies.rules.catalogue import Catalogue, standard_catalogue
from armies.rules.comparison import title
from armies.rules.points import total_points
from armies.rules.restrictions import judge
from armies.starters import starters
from core.accounts.models import Player
from core.engine.game import Refused
from core.text.messages import Message
from pregame.forms.base import ASKS, PregameForm
from pregame.forms.paper import PAPER, paper_army, paper_fields, read_back
from pregame.rules.muster import BringArmy, unknown_entries, why_not
from pregame.rules.ready import ready_for
from pregame.rules.state import Action, Board
from pregame.rules.terms import Terms

LATER = "later"
# Before a faction's id, for its ready army.
READY = "ready-"
LISTS_OFFERED = 12
LISTS_IN_SIGHT = 2
# By whether a list's own catalogue gives another cost, and by its legality there where that differs.
DIFFERENCES = {
    (False, None): "pregame.own-alike",
    (False, True): "pregame.own-legal",
    (False, False): "pregame.own-illegal",
    (True, None): "pregame.own-cost",
    (True, True): "pregame.own-cost-legal",
    (True, False): "pregame.own-cost-illegal",
}


@dataclass(frozen=True)
class Offer:
    """A list that a player might bring."""

    key: str
    army: Army
    catalogue: Catalogue
    starter: bool
    why_not: Message | None
    # The catalogue that it was built on. `catalogue` is the one that prices it here.
    own: Catalogue

    @property
    def faction(self) -> str:
        return faction_name(self.army, self.catalogue)

    @property
    def points(self) -> int:
        return total_points(self.army, self.catalogue)

    @cached_property
    def note(self) -> str:
        """Says which catalogue the list comes from, and how its cost or legality differs here."""
        if self.own == self.catalogue:
            is_standard = self.own == standard_catalogue()
            return "" if is_standard else _("Built on %(catalogue)s.") % {"catalogue": title(self.own)}
        there, here = judge(self.army, self.own), judge(self.army, self.catalogue)
        code = DIFFERENCES[there.points != here.points, None if there.legal == here.legal else there.legal]
        return str(Message(code, catalogue=title(self.own), count=there.points))


class ArmyField(forms.ChoiceField):
    """A game's ready armies, a page of the player's own lists, and the starters. The rules judge each.

    A `discreet` one is for a device that is passed round. It gives no totals, since they count stratagems.
    """

    def __init__(
        self,
        player: Player | None,
        board: Board | None,
        side: int,
        allow_later: bool = False,
        discreet: bool = False,
    ) -> None:
        self.lists = player.lists.all() if player else ArmyList.objects.none()
        self.board, self.side, self.allow_later, self.discreet = board, side, allow_later, discreet
        self.allow_paper = not (board and board.terms.occasion)
        self.catalogue = board.catalogue if board else standard_catalogue()
        self.factions = factions_for(board.terms, board.catalogue, side) if board else {}
        self.browsing = False
        self.turn_to()
        self.is_paged = self.page.has_other_pages()
        # The label carries all that is shown, so that an edit to a list refreshes the form.
        choices = [
            (key, f"{offer.army.name} {offer.points} {offer.why_not} {offer.note}")
            for key, offer in self.offers.items()
        ]
        super().__init__(
            label=_("Your army"),
            choices=[*choices, *((READY + id, name) for id, name in self.factions.items())],
            error_messages={
                "required": _("Tap the army that you will lead."),
                "invalid_choice": _("That list is no longer here."),
            },
        )

    @property
    def in_sight(self) -> list[Offer]:
        """The lists that are offered beside the factions. With no factions, none is folded away."""
        if not self.factions:
            return list(self.offers.values())
        if self.browsing:
            return []
        return [each for each in self.offers.values() if not (each.starter or each.why_not)][:LISTS_IN_SIGHT]

    @property
    def folded(self) -> list[Offer]:
        in_sight = {each.key for each in self.in_sight}
        return [each for each in self.offers.values() if each.key not in in_sight]

    def turn_to(self, page: str | None = None, search: str = "") -> None:
        self.page, self.search = page_of(self.lists, page, search, size=LISTS_OFFERED), search
        self.offers = {each.pk: self._offer(each.pk, each.army, each.catalogue) for each in self.page}
        for name, army in starters().items():
            key = f"starter-{name}"
            self.offers[key] = self._offer(key, army, standard_catalogue(), starter=True)

    def include(self, key: str | None) -> None:
        """Offers this list of the player's, whichever page it is on."""
        if not key or key in (*self.offers, PAPER, LATER) or self._ready_faction(key) or "\0" in key:
            return
        if saved := self.lists.filter(pk=key).first():
            self.offers = {key: self._offer(key, saved.army, saved.catalogue)} | self.offers

    def put_first(self, key: str) -> None:
        self.include(key)
        if key in self.offers:
            self.offers = {key: self.offers[key]} | self.offers

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        """The buttons that turn pages send the whole form, so that nothing typed in it is lost."""
        bound = super().get_bound_field(form, field_name)
        self.browsing = "lists_page" in form.data
        if self.browsing:
            self.turn_to(form.data["lists_page"], form.data.get("lists_search", "").strip())
        self.include(bound.value())
        return bound

    def validate(self, value: str) -> None:
        if self.browsing:
            raise forms.ValidationError(
                _("Pick a list.") if self.page else _("No list of yours has those words."), ASKS
            )
        if not value:
            # Enter in a text field sends the form with no army.
            raise forms.ValidationError(self.error_messages["required"], ASKS)
        super().validate(value)

    def valid_value(self, value: str) -> bool:
        if value in self.offers or self._ready_faction(value):
            return True
        return {PAPER: self.allow_paper, LATER: self.allow_later}.get(value, False)

    def _ready_faction(self, key: str) -> str | None:
        return next((id for id in self.factions if key == READY + id), None)

    def _offer(self, key: str, army: Army, own: Catalogue, starter: bool = False) -> Offer:
        board = self.board
        # A game prices both lists by its own catalogue.
        catalogue = board.catalogue if board and not unknown_entries(army, board.catalogue) else own
        if own != catalogue and total_points(army, own) <= (army.limit or 0) < total_points(army, catalogue):
            # Its own limit was set for other prices. The game's is the one that counts.
            army = replace(army, limit=None)
        reason = _why_not(army, catalogue, board, self.side)
        if reason and self.discreet:
            reason = Message("pregame.does-not-fit")
        return Offer(key, army, catalogue, starter, reason, own)

    def brought(self, cleaned: dict[str, Any]) -> BringArmy | None:
        """Returns the action that brings the chosen army, or None for "later". It may raise Refused."""
        if faction := self._ready_faction(cleaned["army"]):
            assert self.board
            try:
                return BringArmy(ready_for(self.board, self.side, faction), self.board.catalogue)
            except Refused as refusal:
                raise Refused(refusal.message, "army") from None
        if cleaned["army"] == PAPER:
            return BringArmy(paper_army(cleaned, self.catalogue), self.catalogue, on_paper=True)
        if offer := self.offers.get(cleaned["army"]):
            # The notes stay with their owner. A partner's download has all that the side has brought.
            army = replace(offer.army, notes="")
            return BringArmy(army, offer.catalogue, "" if offer.starter else offer.key)
        return None


def factions_for(terms: Terms, catalogue: Catalogue, side: int) -> dict[str, str]:
    """The names of the factions that a side may field, by id, with the catch-all last."""
    ids = terms.factions(side) or sorted(catalogue.faction, key=lambda id: id == "other")
    names = {id: catalogue.faction[id].name for id in ids if id in catalogue.faction}
    role = terms.scenario and terms.scenario.sides[side]
    return names | {"other": role.house} if role and role.house and "other" in names else names


def _why_not(army: Army, catalogue: Catalogue, board: Board | None, side: int) -> Message | None:
    if board:
        return why_not(army, catalogue, board, side)
    return None if judge(army, catalogue).legal else Message("pregame.not-legal-yet")


class BringArmyForm(PregameForm):
    name, makes = "army", BringArmy
    outlasts_a_moment = True

    def add_fields(self) -> None:
        army = self.seen.secrets.army
        on_paper = army if army and not army.units else None
        field = ArmyField(self.player, self.board, self.side, discreet=bool(self.about))
        self.army_field = self.fields["army"] = field
        field.put_first(self.seen.secrets.list_id)
        same = (key for key, offer in field.offers.items() if offer.army == army)
        ready = READY + army.faction if army and self.seen.secrets.list_id == "" else None
        field.initial = PAPER if on_paper else next(same, ready)
        self.fields.update(paper_fields(self.board.catalogue, on_paper))

    def clean(self) -> None:
        self.reading = read_back(self, self.board.catalogue)

    def action(self) -> Action:
        brought = self.army_field.brought(self.cleaned_data)
        assert brought
        return brought
