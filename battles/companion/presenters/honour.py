"""What the battle's page shows of honour and heroes."""

from dataclasses import dataclass
from itertools import product

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from battles.companion.rules.cards import Card
from battles.companion.rules.honour import feats, formations, heroes, ledger, seppuku, signals
from battles.companion.rules.honour.layer import honour_of, terms_of
from battles.companion.rules.honour_state import Entry, Errand, Hero, Leader
from battles.companion.rules.state import Board, Command, Name, Unit, View
from core.text.messages import listed


def hero_state(hero: Hero, unit: Unit) -> str:
    if hero.fate:
        return str(hero.fate)
    if unit.destroyed:
        return _("lost with his unit")
    return _("holding the rear") if hero.stands else _("has acted") if hero.acted else ""


def hero_of(board: Board, unit: Unit) -> str:
    """A line for a unit's entry, or nothing if it has no hero."""
    for hero in board.honour.heroes if board.honour else ():
        if hero.unit == unit.id:
            name = _("Hero: %(name)s") % {"name": hero.name} if hero.name else _("Has a hero")
            return listed(filter(None, (name, hero_state(hero, unit))), "commas")
    return ""


@dataclass(frozen=True)
class CommanderPresenter:
    board: Board
    command: Command
    leader: Leader
    acts: bool  # Now, at this viewer's word.

    @property
    def card(self) -> Card | None:
        return formations.card_at(self.board, self.leader.card)

    @property
    def messenger_order(self) -> Name:
        errand = self.leader.errand or Errand(None)
        return formations.describe_order(self.board, errand.order, errand.card) if errand.order else ""

    @property
    def misreading(self) -> tuple[Card, tuple[Name, ...]] | None:
        """The card that he drew in error, and what the player must say of it."""
        card = formations.card_at(self.board, self.leader.misread)
        return (card, formations.to_ask(self.board, self.command, card)) if card else None

    @property
    def lost(self) -> int:
        lost, full = self.board.strength(self.command)
        return 100 * lost // full if full else 0

    @property
    def may_be_sent(self) -> bool:
        return self.acts and not (self.leader.ordered or self.leader.condemned)

    @property
    def disgraced(self) -> bool:
        return self.may_be_sent and seppuku.may_be_ordered(self.board, self.command)

    @cached_property
    def heroes(self) -> list[tuple[Hero, Unit, str]]:
        """Each hero of the command, with his unit and what has become of him."""
        units = {unit.id: unit for unit in self.board.units_of(self.command)}
        ours = ((hero, units[hero.unit]) for hero in honour_of(self.board).heroes if hero.unit in units)
        return [(hero, unit, hero_state(hero, unit)) for hero, unit in ours]

    @property
    def ready_hero(self) -> int | None:
        ready = (unit.id for _hero, unit, state in self.heroes if not (state or unit.absent))
        return next(ready, None) if self.acts and self.leader.pips else None


class HonourPresenter:
    def __init__(self, seen: View) -> None:
        self.seen, self.board = seen, seen.board
        self.scores, self.totals = terms_of(seen.board).scores, ledger.totals(seen.board)

    def name_of(self, id: int) -> Name:
        return heroes.name_of(self.board, id)

    def judge_of(self, claim: Entry) -> int:
        return ledger.judge_of(self.board, claim.side, claim.points)

    def verdicts(self, claim: Entry) -> tuple[bool, ...]:
        return ledger.verdicts(self.board, self.seen.viewer, claim)

    def odds(self, modifier: int = 0) -> dict[str, int]:
        """How often in 36 a hero succeeds, and how often he dies."""
        rolls = [feats.outcome_of(a + b + modifier, self.scores) for a, b in product(range(1, 7), repeat=2)]
        return {"succeeds": rolls.count("success"), "dies": rolls.count("failure")}

    def signal_odds(self, distance: int, in_combat: bool) -> int:
        """The chances in six that a signal is understood."""
        return max(0, 7 - signals.needs(self.scores, distance, in_combat))

    @property
    def rearguards(self) -> list[tuple[int, int]]:
        """Each hero who must roll again, and his modifier."""
        return [
            (h.unit, feats.rearguard_modifier(h, self.scores)) for h in feats.rearguards_to_roll(self.board)
        ]

    def is_holding(self, hero: Hero) -> bool:
        return bool(hero.stands) and heroes.is_afield(self.board, hero.unit)
