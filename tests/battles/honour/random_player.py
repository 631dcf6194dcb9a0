"""Plays the honour layer at random."""

import random
from collections.abc import Iterator
from typing import Any, get_args

from battles.companion.rules.actions import HONOUR_ACTIONS
from battles.companion.rules.cards import ORDERS
from battles.companion.rules.honour import feats, formations, heroes, ledger, morale, pips, seppuku, signals
from battles.companion.rules.honour.layer import honour_of, terms_of
from battles.companion.rules.state import SIDES, Board, State, View
from core.engine.context import ActionContext
from core.engine.dice import GivenDice, RollNeeded
from core.engine.game import Refused


def random_action(seen: View, rng: random.Random) -> Any | None:
    """A legal action, or None if it finds none. Whatever the viewer owes comes first."""
    if seen.viewer is None or seen.board.honour is None or seen.board.step != "battle":
        return None
    free = list(_free(seen.board, rng))
    rng.shuffle(free)
    return next((each for each in (*_owed(seen.board, rng), *free) if _is_legal(seen, each)), None)


def _owed(board: Board, rng: random.Random) -> Iterator[Any]:
    honour, coin = honour_of(board), rng.random() < 0.7
    if honour.gauntlet:
        yield feats.AnswerChallenge(honour.gauntlet.hero, coin)
    for test in honour.tests:
        near = [unit for unit in morale.may_test(board, test) if test.unit or rng.random() < 0.3]
        outcomes = tuple((unit.id, rng.choice(get_args(morale.Outcome))) for unit in near)
        yield morale.ReportMorale(test.number, outcomes)
    for leader in honour.leaders:
        if leader.misread is not None:
            yield signals.AnswerMisreading(leader.command, coin)
        if leader.free_card and coin:
            yield formations.PlayCard(leader.command, rng.randrange(len(terms_of(board).deck.cards)), True)
        if leader.condemned:
            yield seppuku.ReceiveSeppuku(leader.command, not coin)
    yield from (feats.HoldOn(hero.unit, coin) for hero in feats.rearguards_to_roll(board))
    yield from (ledger.Judge(each.number, coin) for each in honour.claims)
    if rng.random() < 0.8:
        yield pips.RollPips()


def _free(board: Board, rng: random.Random) -> Iterator[Any]:
    cards, coin = terms_of(board).deck.cards, rng.random() < 0.3
    command = rng.choice([each for each in board.commands if each.side == board.active]).id
    place = rng.randrange(len(cards))
    order, card = (cards[place].order, place) if rng.random() < 0.6 else (rng.choice(ORDERS), None)
    yield formations.SetOpening(command, order, card, True)
    # A bound command takes one order only, which chance alone would seldom send.
    if (held := formations.card_at(board, honour_of(board).leader(command).card)) and held.then:
        order, card = held.then, None
    by = rng.choice(get_args(signals.Means))
    yield signals.SendOrder(command, order, card, True, by, rng.randrange(40), coin)
    yield seppuku.OrderSeppuku(command, True)
    if coin:
        yield pips.SetCombat(command, rng.random() < 0.4)
        yield pips.SetPips(command, honour_of(board).leader(command).pips - 1)
        yield ledger.Award(rng.choice(SIDES), "Fine ruse", terms_of(board).scores.award)
    other = 1 - board.active
    foes = [each.id for each in board.clans(other)] + [each.id for each in board.units_on(other)]
    if (ready := feats.ready_heroes(board)) and foes:
        for feat in rng.sample(list(feats.FEATS), 3):
            yield feats.Attempt(rng.choice(ready).unit, feat, rng.choice(foes), True, coin, coin)
        if coin:
            yield heroes.NameHero(ready[0].unit, f"Taro {ready[0].unit}")


def _is_legal(seen: View, action: Any) -> bool:
    """Every action is checked before its first die, so one that asks for a die is legal."""
    row = next(each for each in HONOUR_ACTIONS.values() if each.cls is type(action))
    if seen.viewer is None or not row.is_open(seen):
        return False
    try:
        row.handle(State(seen.board), seen.viewer, action, ActionContext(GivenDice()))
    except Refused:
        return False
    except RollNeeded:
        pass
    return True
