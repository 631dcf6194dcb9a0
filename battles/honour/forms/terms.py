from typing import Any

from battles.companion.forms.base import BattleForm, Tap
from battles.honour.forms.base import PIP_DIE_CHOICES, menu, tick
from battles.honour.models import KeptDeck
from battles.honour.rules.cards import starter_deck
from battles.honour.rules.state import HonourTerms, Scores
from battles.honour.rules.terms import SetHonour
from core.text.words import counted
from core.ui.forms import WholeNumber

SCORES = {
    "award": "Honour for a deed",
    "order_cost": "Pips for an order",
    "signal_needs": "A signal is understood on",
    "signal_step": "Inches for each −1 to a signal",
    "signal_combat": "Off a signal, in combat",
    "hero_succeeds": "A hero succeeds on",
    "hero_fails": "A hero fails on",
    "crossing": "Bonus at a bridge or ford",
}
FACES = range(1, 7)


class SwitchForm(Tap):
    name, makes = "honour_switch", SetHonour

    def read(self, *parts: Any) -> SetHonour:
        (wanted,) = parts
        return SetHonour({"on": self.board.terms.honour or HonourTerms(), "off": None}[wanted])


class TermsForm(BattleForm):
    name, makes = "honour_terms", SetHonour

    def add_fields(self) -> None:
        terms = self.board.terms.honour or HonourTerms()
        self.decks = {"starter": starter_deck()}
        if self.board.terms.honour:
            self.decks |= {kept.pk: kept.deck for kept in KeptDeck.objects.filter(owner=self.player)}
        chosen = next((key for key, deck in self.decks.items() if deck == terms.deck), "as-set")
        self.decks[chosen] = terms.deck
        names = (
            (key, f"{deck.name}{', as set now' * (key == 'as-set')} ({counted(len(deck.cards), 'card')})")
            for key, deck in self.decks.items()
        )
        self.fields["deck"] = menu("Formation cards", names, str, initial=chosen)
        if not self.board.alone:
            self.fields["referee"] = tick("A referee judges the awards", initial=terms.referee)
        for part, label in SCORES.items():
            self.fields[part] = WholeNumber(label=label, initial=getattr(terms.scores, part))
        self.fields["pip_die"] = menu("Starting pip die", PIP_DIE_CHOICES, str, initial=terms.scores.pip_die)
        for face, die in zip(FACES, terms.scores.successors, strict=True):
            self.fields[f"successor{face}"] = menu(
                f"Successor on a {face}", PIP_DIE_CHOICES, str, initial=die
            )

    @property
    def scores(self) -> list[Any]:
        return [field for field in self if field.name not in ("deck", "referee")]

    def action(self) -> SetHonour:
        data = self.cleaned_data
        successors = tuple(data[f"successor{face}"] for face in FACES)
        scores = Scores(**{part: data[part] for part in (*SCORES, "pip_die")}, successors=successors)
        return SetHonour(HonourTerms(data.get("referee", False), self.decks[data["deck"]], scores))


FORMS = (SwitchForm, TermsForm)
