"""A battle against the solo general, on a table that exists only as the player's answers."""

import random
from dataclasses import replace

from battles.companion.rules import victory
from battles.companion.rules.combat import engagements
from battles.companion.rules.combat.declared import Melee, RollBreakTest, Volley
from battles.companion.rules.combat_state import Fighter
from battles.companion.rules.dues import RollDue
from battles.companion.rules.forces import force_of
from battles.companion.rules.game import BATTLE
from battles.companion.rules.muster import holding_back
from battles.companion.rules.solo import questions, targets
from battles.companion.rules.solo.notes import GAPS
from battles.companion.rules.solo.plan import Ground, Plan, Post
from battles.companion.rules.solo.questions import Tell
from battles.companion.rules.state import Board, Secrets, State, Terms, view
from battles.companion.rules.turns import Begin, EndTurn
from core.engine.dice import Die, RandomDice
from core.text.messages import Message
from tests.pregame.rules.playing import CATALOGUE, army

HILL, WOOD = (Message("battle.in", piece=name) for name in ("Hill", "Wood"))
AIMS = {"fire": "attack", "mountain": "hold", "wind": "flank"}
MIXED = (["mounted-samurai", "samurai-yari", "ashigaru-teppo"], ["samurai-yari", "ashigaru-yumi"])
LINE = (["ashigaru-yari", "ashigaru-teppo", "ashigaru-yumi"], ["samurai-yari", "ashigaru-yari"])
# The computer's clans, and the player's.
X, Y, A, B = "XYAB"


class Loaded:
    """Dice that show the given faces, and then threes: a command roll of 6 gives two moves."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, roller, purpose, sides=6):
        return Die(self.faces.pop(0) if self.faces else 3, sides)


def _force(side, clans, leaders):
    listed = army("other", clans)
    named = tuple(replace(clan, leader=name) for clan, name in zip(listed.clans, leaders, strict=False))
    force = force_of(replace(listed, clans=named), CATALOGUE, side)
    return replace(force, commands=tuple(replace(each, rating=8) for each in force.commands))


class Table:
    """X stands 12″ from the maku and 10″ short of a hill, and Y is 25″ out on the other wing."""

    def __init__(
        self, temperament="fire", its=MIXED, mine=LINE, stratagems=(), seed=None, piece=None, **terms
    ):
        board = Board(
            Terms(**terms), alone=True, computer=True, step="ready", awaited=(), pieces=(HILL, WOOD)
        )
        board = board.with_force(0, _force(0, mine, "ABC")).with_force(1, _force(1, its, "XYZ"))
        x, y, *_ = board.clans(1)
        planned = tuple(
            each if each.id == "feigned-flight" else replace(each, troops=y.id) for each in stratagems
        )
        board = holding_back(board, planned)
        aim = AIMS[temperament]
        posts = [Post(board.general(1).id, 36, 6, "hold"), Post(x.id, 24, 6, aim, piece)]
        posts += [] if board.command(y.id).absent else [Post(y.id, 61, 6, aim)]
        plan = Plan(temperament, tuple(posts), (Ground(HILL, "hill", 24, 16), Ground(WOOD, "forest", 61, 30)))
        board = replace(board, terms=replace(board.terms, plan=plan))
        self.state, self.events = State(board, (Secrets(), Secrets(stratagems=planned))), []
        self.dice = Loaded() if seed is None else RandomDice(random.Random(seed))

    @property
    def board(self):
        return self.state.board

    def clan(self, leader):
        return next(each for each in self.board.commands if each.leader == leader)

    def units(self, leader):
        return self.board.units_of(self.clan(leader))

    def change(self, board):
        self.state = replace(self.state, board=board)
        return self

    def do(self, action, *faces):
        """The player's action, and all that the computer then does."""
        if faces:
            self.dice = Loaded(*faces)
        side = 0
        for _ in range(20):
            self.state, events = BATTLE.apply(self.state, side, action, self.dice)
            self.events += events
            side, action = 1, BATTLE.computer(view(self.state, 1), random.Random())
            if action is None:
                return self
        raise AssertionError(action)

    def roll_dues(self):
        while self.board.dues:
            due = self.board.dues[0]
            self.do(RollBreakTest(due.test.unit) if due.test else RollDue(due))
        return self

    def to_its_turn(self, *faces):
        if self.board.step == "ready":
            self.do(Begin(0))
        elif self.board.active == 1:
            self.roll_dues().do(EndTurn())
        return self.roll_dues().do(EndTurn(), *faces)

    def answer(self, gap=30, foe=A, **gaps):
        """Answers every question, and keeps them in `asked`."""
        self.asked = []
        while self.board.active == 1 and not self.board.dues:
            if questions.must_ask_of_hiding(self.board):
                self.asked.append("hiding")
                self.do(Tell("unseen"))
            elif asked := questions.question(self.board):
                leader, rivals = asked.clan.leader, questions.foes(self.board)
                self.asked.append((asked.what, leader))
                rival = rivals and next((each for each in rivals if each.leader == foe), rivals[0]).id
                self.do(
                    Tell(asked.what, asked.clan.id, gaps.get(leader, gap) if asked.what == "gap" else rival)
                )
            else:
                break
        return self

    def turn(self, gap=30, foe=A, faces=(), **gaps):
        return self.to_its_turn(*faces).answer(gap, foe, **gaps)

    def orders(self, leader):
        sentences = questions.notes_of(self.board).of(self.clan(leader).id).orders.sentences
        return " ".join(map(str, sentences))

    def said(self, code):
        return [each.message.params for each in self.events if each.message.code.startswith(code)]

    def fight_it_out(self):
        """The player's army stands still, and the gap closes as the computer advances."""
        while not victory.verdict(self.board):
            assert self.board.turn < 40
            self.to_its_turn()
            while not victory.verdict(self.board) and "given" not in questions.notes_of(self.board).stages:
                self.roll_dues().answer(**self._gaps())
            if not victory.verdict(self.board):
                self.roll_dues().do(Tell("moved")).roll_dues().attack()
        return self

    def _gaps(self):
        notes = questions.notes_of(self.board)
        inches = {clan.leader: 30 - notes.of(clan.id).advanced for clan in self.board.clans(1)}
        return {leader: next((gap for gap in GAPS if gap >= left), 30) for leader, left in inches.items()}

    def attack(self):
        while strike := targets.next_strike(self.board):
            unit, target = strike.unit.id, strike.targets[0].unit.id
            melee = Melee((Fighter(unit, charging=True), Fighter(target)))
            self.do(Volley(unit, target, strike.band) if strike.kind == "volley" else melee).roll_dues()
        while melees := engagements.to_fight(self.board):
            self.do(melees[0]).roll_dues()
