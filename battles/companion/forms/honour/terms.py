"""The form for the deck, die scores and referee of honour and heroes."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from battles.companion.forms.base import PIP_DIE_CHOICES, BattleForm, menu, tick
from battles.companion.models import FormationDeck
from battles.companion.rules.cards import Deck, starter_deck
from battles.companion.rules.honour.terms import SetHonour
from battles.companion.rules.honour_state import HonourTerms, Scores
from core.ui.forms import WholeNumber

SCORES = {
    "award": _("Honour for a deed"),
    "order_cost": _("Pips for an order"),
    "signal_needs": _("A signal is understood on"),
    "signal_step": _("Inches for each −1 to a signal"),
    "signal_combat": _("Off a signal, in combat"),
    "hero_succeeds": _("A hero succeeds on"),
    "hero_fails": _("A hero fails on"),
    "crossing": _("Bonus at a bridge or ford"),
}
FACES = range(1, 7)


class HonourTermsForm(BattleForm):
    name, makes = "honour_terms", SetHonour

    def add_fields(self) -> None:
        terms = self.board.terms.honour or HonourTerms()
        self.decks = {"starter": starter_deck()}
        if self.board.terms.honour:
            self.decks |= {saved.pk: saved.deck for saved in FormationDeck.objects.filter(owner=self.player)}
        chosen = next((key for key, deck in self.decks.items() if deck == terms.deck), "as-set")
        self.decks[chosen] = terms.deck
        names = ((key, _deck_label(deck, key == "as-set")) for key, deck in self.decks.items())
        self.fields["deck"] = menu(_("Formation cards"), names, str, initial=chosen)
        if not self.board.alone:
            self.fields["referee"] = tick(_("A referee judges the awards"), initial=terms.referee)
        for part, label in SCORES.items():
            self.fields[part] = WholeNumber(label=label, initial=getattr(terms.scores, part))
        self.fields["pip_die"] = menu(
            _("Starting pip die"), PIP_DIE_CHOICES, str, initial=terms.scores.pip_die
        )
        for face, die in zip(FACES, terms.scores.successors, strict=True):
            self.fields[f"successor{face}"] = menu(
                _("Successor on a %(face)s") % {"face": face}, PIP_DIE_CHOICES, str, initial=die
            )

    @property
    def scores(self) -> list[Any]:
        return [field for field in self if field.name not in ("deck", "referee")]

    def action(self) -> SetHonour:
        data = self.cleaned_data
        successors = tuple(data[f"successor{face}"] for face in FACES)
        scores = Scores(**{part: data[part] for part in (*SCORES, "pip_die")}, successors=successors)
        return SetHonour(HonourTerms(data.get("referee", False), self.decks[data["deck"]], scores))


def _deck_label(deck: Deck, as_set: bool) -> str:
    count = len(deck.cards)
    if as_set:
        label = ngettext(
            "%(deck)s, as set now (%(count)s card)", "%(deck)s, as set now (%(count)s cards)", count
        )
    else:
        label = ngettext("%(deck)s (%(count)s card)", "%(deck)s (%(count)s cards)", count)
    return label % {"deck": deck.title, "count": count}
