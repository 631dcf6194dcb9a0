from django.db import models
from django.urls import reverse
from pydantic import TypeAdapter

from battles.companion.rules.cards import LONGEST_DECK_NAME, Card, Deck
from core.accounts.models import Player, new_token

CARDS = TypeAdapter(dict[int, Card])


class FormationDeck(models.Model):
    """A player's own formation cards. A battle takes a copy, and so outlives it."""

    id = models.CharField(primary_key=True, max_length=32, default=new_token)
    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="decks")
    name = models.CharField(max_length=LONGEST_DECK_NAME)
    # By a number that is never used again, so that a stale page cannot change another card.
    stored = models.JSONField(default=dict)
    last_number = models.PositiveIntegerField(default=0)
    changed = models.DateTimeField(auto_now=True)

    class Meta:
        db_table = "honour_keptdeck"  # The name under which it was made.
        ordering = ["-changed"]

    def get_absolute_url(self) -> str:
        return reverse("battles:deck", args=[self.id])

    @property
    def cards(self) -> dict[int, Card]:
        return dict(sorted(CARDS.validate_python(self.stored).items()))

    @property
    def deck(self) -> Deck:
        return Deck(self.name, tuple(self.cards.values()))

    def save_cards(self, cards: dict[int, Card]) -> None:
        self.stored = CARDS.dump_python(cards, mode="json")
        self.last_number = max([self.last_number, *cards])
        self.save()
