"""What the battle's page shows of this layer, for one viewer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.companion.rules.cards import ORDER_NAMES, Card
from battles.companion.rules.forces import label
from battles.companion.rules.honour import feats, formations, heroes, ledger, pips, seppuku, signals
from battles.companion.rules.honour.layer import honour_of, leader_of, strength, terms_of
from battles.companion.rules.honour_state import Entry, Hero, Leader, Scores
from battles.companion.rules.moves import find_unit, keeps
from battles.companion.rules.state import SIDES, Board, Command, Name, Side, Unit, View
from core.text.messages import Message, listed


def hero_odds(scores: Scores, modifier: int = 0) -> dict[str, int]:
    """How often in 36 a hero succeeds, and how often he dies."""
    rolls = [feats.outcome_of(a + b + modifier, scores) for a, b in product(range(1, 7), repeat=2)]
    return {"succeeds": rolls.count("success"), "dies": rolls.count("failure")}


def hero_state(board: Board, hero: Hero) -> str:
    if hero.fate:
        return str(hero.fate)
    if find_unit(board, hero.unit).destroyed:
        return _("lost with his unit")
    return _("holding the rear") if hero.stands else _("has acted") if hero.acted else ""


@dataclass(frozen=True)
class HeroPresenter:
    hero: Hero
    unit: Unit
    state: str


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
    def die(self) -> Message:
        return pips.PIP_DIE_NAMES[self.leader.die]

    @property
    def has_turn(self) -> bool:
        return self.command.side == self.board.active and bool(self.leader.rolled or self.leader.pips)

    @property
    def notes(self) -> Iterator[str]:
        leader, card = self.leader, self.card
        if leader.stunned:
            yield _("His head was taken: the command does nothing in its turn.")
        if card and (left := card.turns - leader.turns_held) > 0:
            yield ngettext(
                "Bound to %(order)s for %(count)s more turn.",
                "Bound to %(order)s for %(count)s more turns.",
                left,
            ) % {"order": ORDER_NAMES[card.order], "count": left}
        if card and card.then:
            yield _("His next order must be %(order)s.") % {"order": ORDER_NAMES[card.then]}
        if leader.errand and leader.errand.order:
            order = formations.describe_order(self.board, leader.errand.order, leader.errand.card)
            yield _("A messenger is on his way: %(order)s.") % {"order": order}
        elif leader.errand:
            yield _("A messenger is on his way: seppuku.")
        if leader.ones > 1:
            yield _("He has rolled 1 pip %(count)s times running.") % {"count": leader.ones}

    @property
    def lost(self) -> int:
        lost, full = strength(self.board, self.command)
        return 100 * lost // full if full else 0

    @property
    def may_be_sent(self) -> bool:
        return self.acts and not (self.leader.ordered or self.leader.condemned)

    @property
    def disgraced(self) -> bool:
        return self.may_be_sent and seppuku.may_be_ordered(self.board, self.command)

    @property
    def units(self) -> list[Unit]:
        return self.board.units_of(self.command)

    @cached_property
    def heroes(self) -> list[HeroPresenter]:
        units = {unit.id: unit for unit in self.board.units_of(self.command)}
        ours = (hero for hero in honour_of(self.board).heroes if hero.unit in units)
        return [HeroPresenter(hero, units[hero.unit], hero_state(self.board, hero)) for hero in ours]

    @property
    def ready_hero(self) -> int | None:
        if not (self.acts and self.leader.pips):
            return None
        return next((each.unit.id for each in self.heroes if not (each.state or each.unit.absent)), None)


@dataclass(frozen=True)
class SidePresenter:
    number: int
    player: str
    side: Side
    honour: int
    commanders: list[CommanderPresenter]

    @property
    def heroes(self) -> list[HeroPresenter]:
        return [each for commander in self.commanders for each in commander.heroes]


@dataclass(frozen=True)
class HonourPresenter:
    seen: View
    names: Sequence[str]

    @property
    def board(self) -> Board:
        return self.seen.board

    @cached_property
    def sides(self) -> list[SidePresenter]:
        return [self._side(side) for side in SIDES]

    @property
    def ours_first(self) -> list[SidePresenter]:
        first = self.board.active if self.board.alone or self.seen.viewer not in SIDES else self.seen.viewer
        return sorted(self.sides, key=lambda side: side.number != first)

    @property
    def ledger(self) -> list[tuple[str, Entry]]:
        return [(self.names[each.side], each) for each in honour_of(self.board).ledger]

    @property
    def claims(self) -> list[tuple[str, Entry, str]]:
        """Each claim, between the names of its player and its judge."""
        judged = ((e, ledger.judge_of(self.board, e.side, e.points)) for e in honour_of(self.board).claims)
        return [(self.names[each.side], each, self.names[judge]) for each, judge in judged]

    @property
    def to_judge(self) -> list[tuple[str, Entry, tuple[bool, ...]]]:
        """Each claim that the viewer may judge, with the answers that are open."""
        return [
            (self.names[each.side], each, ledger.verdicts(self.board, self.seen.viewer, each))
            for each in ledger.to_judge(self.seen)
        ]

    @property
    def challenge(self) -> Message | None:
        gauntlet = honour_of(self.board).gauntlet
        if gauntlet is None:
            return None
        ours, theirs = (heroes.name_of(self.board, id) for id in (gauntlet.hero, gauntlet.against))
        return Message("honour.challenge", hero=ours, foe=theirs)

    @property
    def misreadings(self) -> list[tuple[Command, Card, tuple[Name, ...]]]:
        drawn = ((each.command, formations.card_at(self.board, each.leader.misread)) for each in self._active)
        return [(who, card, formations.to_ask(self.board, who, card)) for who, card in drawn if card]

    @property
    def condemned(self) -> list[CommanderPresenter]:
        return [each for each in self._active if each.leader.condemned]

    @property
    def rearguards(self) -> list[tuple[int, Name, int, dict[str, int]]]:
        scores = terms_of(self.board).scores
        owed = (
            (hero.unit, feats.rearguard_modifier(hero, scores))
            for hero in feats.rearguards_to_roll(self.board)
        )
        return [(id, heroes.name_of(self.board, id), by, hero_odds(scores, by)) for id, by in owed]

    @property
    def in_force(self) -> Iterator[str]:
        """What heroes have won, that the players must remember on the table."""
        board = self.board
        for hero in honour_of(board).heroes:
            if hero.stands and heroes.is_afield(board, hero.unit):
                yield _("Attackers within 6″ of %(hero)s halt.") % {"hero": heroes.name_of(board, hero.unit)}
            if hero.charged:
                yield _("Unengaged friends within 6″ of %(hero)s may charge %(unit)s for no pips, at +2.") % {
                    "hero": heroes.name_of(board, hero.unit),
                    "unit": label(board, find_unit(board, hero.charged)),
                }

    @property
    def odds(self) -> dict[str, int]:
        return hero_odds(terms_of(self.board).scores)

    @property
    def signal_odds(self) -> list[tuple[int, int, int]]:
        """From each distance, the chances in six of being understood, out of combat and in it."""
        scores = terms_of(self.board).scores
        starts = (band * scores.signal_step for band in range(4))
        return [
            (at, max(0, 7 - signals.needs(scores, at, False)), max(0, 7 - signals.needs(scores, at, True)))
            for at in starts
        ]

    @property
    def _active(self) -> list[CommanderPresenter]:
        return self.sides[self.board.active].commanders

    def _side(self, side: int) -> SidePresenter:
        board = self.board
        turn = side == board.active and keeps(board, self.seen.viewer, side)
        commands = [board.general(side), *board.clans(side)]
        commanders = [
            CommanderPresenter(board, each, leader_of(board, each), turn and each.in_play)
            for each in commands
        ]
        return SidePresenter(
            side, self.names[side], board.sides[side], ledger.totals(board)[side], commanders
        )


def hero_of(board: Board, unit: Unit) -> str:
    """A line for a unit's entry, or nothing if it has no hero."""
    hero = (
        next((each for each in board.honour.heroes if each.unit == unit.id), None) if board.honour else None
    )
    if hero is None:
        return ""
    name = _("Hero: %(name)s") % {"name": hero.name} if hero.name else _("Has a hero")
    return listed(filter(None, (name, hero_state(board, hero))), "commas")
