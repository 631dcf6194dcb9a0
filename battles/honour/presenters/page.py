"""What the battle's page shows of this layer, for one viewer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from battles.companion.rules.forces import label
from battles.companion.rules.moves import find_unit, keeps
from battles.companion.rules.state import SIDES, Board, Command, Side, Unit, View
from battles.honour.rules import feats, formations, heroes, ledger, pips, seppuku, signals
from battles.honour.rules.cards import Card
from battles.honour.rules.layer import honour_of, in_play, leader_of, strength, terms_of
from battles.honour.rules.state import Entry, Hero, Leader, Scores
from core.text.words import counted


def hero_odds(scores: Scores, modifier: int = 0) -> str:
    rolls = [feats.outcome_of(a + b + modifier, scores) for a, b in product(range(1, 7), repeat=2)]
    return f"He succeeds {rolls.count('success')} times in 36, and dies {rolls.count('failure')} times."


def hero_state(board: Board, hero: Hero) -> str:
    if hero.fate:
        return hero.fate
    if find_unit(board, hero.unit).destroyed:
        return "lost with his unit"
    return "holding the rear" if hero.stands else "has acted" if hero.acted else ""


@dataclass(frozen=True)
class Champion:
    hero: Hero
    unit: Unit
    state: str


@dataclass(frozen=True)
class Commander:
    board: Board
    command: Command
    leader: Leader
    acts: bool  # Now, at this viewer's word.

    @property
    def card(self) -> Card | None:
        return formations.card_at(self.board, self.leader.card)

    @property
    def die(self) -> str:
        return pips.PIP_DICE[self.leader.die][0]

    @property
    def has_turn(self) -> bool:
        return self.command.side == self.board.active and bool(self.leader.rolled or self.leader.pips)

    @property
    def notes(self) -> list[str]:
        leader, card, notes = self.leader, self.card, []
        if leader.stunned:
            notes.append("His head was taken: the command does nothing in its turn.")
        if card and (left := card.turns - leader.turns_held) > 0:
            notes.append(f"Bound to {card.order.title()} for {counted(left, 'more turn')}.")
        if card and card.then:
            notes.append(f"His next order must be {card.then.title()}.")
        if errand := leader.errand:
            words = formations.in_words(self.board, errand.order, errand.card) if errand.order else "seppuku"
            notes.append(f"A messenger is on his way: {words}.")
        if leader.ones > 1:
            notes.append(f"He has rolled 1 pip {leader.ones} times running.")
        return notes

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
    def champions(self) -> list[Champion]:
        units = {unit.id: unit for unit in self.board.units_of(self.command)}
        ours = (hero for hero in honour_of(self.board).heroes if hero.unit in units)
        return [Champion(hero, units[hero.unit], hero_state(self.board, hero)) for hero in ours]

    @property
    def ready_hero(self) -> int | None:
        if not (self.acts and self.leader.pips):
            return None
        return next((each.unit.id for each in self.champions if not (each.state or each.unit.absent)), None)


@dataclass(frozen=True)
class Host:
    """One side."""

    number: int
    player: str
    side: Side
    honour: int
    commanders: list[Commander]

    @property
    def champions(self) -> list[Champion]:
        return [each for commander in self.commanders for each in commander.champions]


@dataclass(frozen=True)
class Page:
    seen: View
    names: Sequence[str]

    @property
    def board(self) -> Board:
        return self.seen.board

    @cached_property
    def hosts(self) -> list[Host]:
        return [self._host(side) for side in SIDES]

    @property
    def ours_first(self) -> list[Host]:
        first = self.board.active if self.board.alone or self.seen.viewer not in SIDES else self.seen.viewer
        return sorted(self.hosts, key=lambda host: host.number != first)

    @property
    def ledger(self) -> list[tuple[str, Entry]]:
        return [(self.names[each.side], each) for each in honour_of(self.board).ledger]

    @property
    def claims(self) -> list[tuple[str, Entry, str]]:
        """Each with its judge."""
        judged = ((e, ledger.judge_of(self.board, e.side, e.points)) for e in honour_of(self.board).claims)
        return [(self.names[each.side], each, self.names[judge]) for each, judge in judged]

    @property
    def to_judge(self) -> list[tuple[str, Entry, tuple[bool, ...]]]:
        """Each with the answers that the viewer may give."""
        return [
            (self.names[each.side], each, ledger.verdicts(self.board, self.seen.viewer, each))
            for each in ledger.to_judge(self.seen)
        ]

    @property
    def challenge(self) -> str:
        gauntlet = honour_of(self.board).gauntlet
        if gauntlet is None:
            return ""
        ours, theirs = (heroes.name_of(self.board, id) for id in (gauntlet.hero, gauntlet.against))
        return f"{ours} challenges {theirs}."

    @property
    def misreadings(self) -> list[tuple[Command, Card, str]]:
        drawn = ((each.command, formations.card_at(self.board, each.leader.misread)) for each in self._active)
        return [(who, card, formations.to_ask(self.board, who, card)) for who, card in drawn if card]

    @property
    def condemned(self) -> list[Commander]:
        return [each for each in self._active if each.leader.condemned]

    @property
    def rearguards(self) -> list[tuple[int, str, int, str]]:
        scores = terms_of(self.board).scores
        owed = (
            (hero.unit, feats.rearguard_modifier(hero, scores))
            for hero in feats.rearguards_to_roll(self.board)
        )
        return [(id, heroes.name_of(self.board, id), by, hero_odds(scores, by)) for id, by in owed]

    @property
    def in_force(self) -> list[str]:
        """What heroes have won, that the players must remember on the table."""
        board, lines = self.board, []
        for hero in honour_of(board).heroes:
            if hero.stands and heroes.is_afield(board, hero.unit):
                lines.append(f"Attackers within 6″ of {heroes.name_of(board, hero.unit)} halt.")
            if hero.charged:
                name, target = heroes.name_of(board, hero.unit), label(board, find_unit(board, hero.charged))
                lines.append(f"Unengaged friends within 6″ of {name} may charge {target} for no pips, at +2.")
        return lines

    @property
    def odds(self) -> str:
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
    def _active(self) -> list[Commander]:
        return self.hosts[self.board.active].commanders

    def _host(self, side: int) -> Host:
        board = self.board
        turn = side == board.active and keeps(board, self.seen.viewer, side)
        commands = [board.general(side), *board.clans(side)]
        commanders = [
            Commander(board, each, leader_of(board, each), turn and in_play(each)) for each in commands
        ]
        return Host(side, self.names[side], board.sides[side], ledger.totals(board)[side], commanders)


def hero_of(board: Board, unit: Unit) -> str:
    """A line for a unit's entry, or nothing if it has no hero."""
    hero = (
        next((each for each in board.honour.heroes if each.unit == unit.id), None) if board.honour else None
    )
    if hero is None:
        return ""
    return ", ".join(
        filter(None, (f"Hero: {hero.name}" if hero.name else "Has a hero", hero_state(board, hero)))
    )
