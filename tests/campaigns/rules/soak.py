"""Plays seeded campaigns among computer players and unruly people, and checks what must always hold."""

import argparse
import itertools
import random
from collections import Counter
from dataclasses import replace
from datetime import timedelta

from campaigns.rules import computer, gathering, ninja, orders, reports, seats
from campaigns.rules.battles import TakeSpoils
from campaigns.rules.clock import Tick, next_due
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.map import japan
from campaigns.rules.organiser import CorrectArmy, CorrectCity
from campaigns.rules.settings import HOUSE_RULES, Settings
from campaigns.rules.state import CLOCK, Secrets, view
from campaigns.rules.times import Times
from campaigns.rules.turn import awaited
from campaigns.rules.victory import CastBallot
from campaigns.rules.winter import PlanWinter
from core.engine.dice import Die, RandomDice
from core.engine.game import Refused
from tests.campaigns.rules import chaos
from tests.campaigns.rules.invariants import check_state, check_turn
from tests.campaigns.rules.playing import MONDAY, reloaded

MIXES = [mix for count in range(5) for mix in itertools.combinations(HOUSE_RULES, count)]
SECRET = (gathering.SealMuster, orders.GiveOrder, orders.OrderMarch, ninja.BuyNinja, PlanWinter, CastBallot)
ANSWERS = {
    "muster": gathering.SealMuster,
    "orders": orders.GiveOrder,
    "spoils": TakeSpoils,
    "winter": PlanWinter,
    "ballot": CastBallot,
}
MOST_ACTIONS = 20_000


class KeyedDice:
    """Each roll depends on its turn, seat and purpose, and not on what others have rolled before it."""

    def __init__(self, seed):
        self.seed, self.serial, self.rolled = seed, 0, Counter()

    def roll(self, seat, purpose, sides=6):
        key = (self.seed, self.serial, seat, purpose)
        self.rolled[key] += 1
        return Die(random.Random(f"{key}/{self.rolled[key]}").randint(1, sides), sides)


def founded(number):
    """The cycles' lengths share no factor, so every combination comes up."""
    unplayed = "neutral" if number % 3 == 2 else "computer"
    settings = Settings(house_rules=MIXES[number % 16], unplayed=unplayed)
    state = gathering.new_campaign("Soak", japan(), settings, Times(), organiser=number // 7 % 6)
    others = [seat for seat in range(6) if seat != state.board.organiser]
    for seat in random.Random(number).sample(others, 1 + number % 5):
        state, _ = CAMPAIGN.apply(state, seat, seats.TakeClan(), RandomDice(), MONDAY)
    return state


def check_unruly(number, seed, tally):
    rng = random.Random(f"{seed}/{number}")
    state, now, dice = founded(number), MONDAY, RandomDice(rng)
    silent = set(rng.sample(range(6), rng.choice([0, 0, 1, 2, 6])))
    opening, corrected = None, None
    for _ in range(MOST_ACTIONS):
        board, due = state.board, next_due(state.board)
        if board.step == "over":
            return state
        waiting = [seat for seat in awaited(board) if seat not in silent]
        seat = rng.choice(waiting) if waiting and rng.random() < 0.75 else rng.randrange(6)
        if due and (seat in silent or not waiting or board.paused) and rng.random() < 0.4:
            outage = timedelta(weeks=3 * (rng.random() < 0.05))
            seat, action, now = CLOCK, Tick(), max(now, due) + outage
        elif (seat in silent and due) or not (action := chaos.any_action(view(state, seat), now, rng)):
            continue
        try:
            after, events = CAMPAIGN.apply(state, seat, action, dice, now)
        except Refused:
            assert seat != CLOCK
            continue
        tally.update(["actions", type(action).__name__, *(f"event {event.kind}" for event in events)])
        check_state(after)
        if rng.random() < 0.1:
            _check_secrecy(state, seat, action, now, after, events)
        if isinstance(action, CorrectArmy | CorrectCity):
            corrected = board.serial
        for record in after.board.records:
            if not board.last or record.serial > board.last.serial:
                assert record.serial == (opening.serial + 1 if opening else 0)
                if opening and record.serial != corrected:
                    check_turn(board, opening.position, record)
                opening = record
                tally["turns"] += 1
        if after.board.step != board.step or rng.random() < 0.02:
            loaded = reloaded(after)
            assert loaded == after
            after = loaded
        state = after
    raise AssertionError("The campaign does not end.")


def _check_secrecy(state, seat, action, now, after, events):
    """Short of a reveal point, what everyone sees is the same whatever the others have hidden."""
    board = state.board
    if seat == CLOCK or (board.step, board.serial, board.records) != (
        after.board.step,
        after.board.serial,
        after.board.records,
    ):
        return
    if isinstance(action, SECRET):
        assert not events
        # Being ready is an open act, which answers a challenge to the organiser.
        challenge = after.board.challenge if after.board.ready == board.ready else board.challenge
        assert replace(after.board, ready=board.ready, challenge=challenge) == board
    if board.step in ("battles", "spoils") or isinstance(action, CorrectCity):
        return  # These can act on a preference, which reveals it.
    blank = tuple(own if each == seat else Secrets() for each, own in enumerate(state.secrets))
    other, other_events = CAMPAIGN.apply(replace(state, secrets=blank), seat, action, RandomDice(), now)
    assert (other.board, other_events) == (after.board, events)


def play_in_order(number, seed, shuffler):
    """Players give the same answers and get the same dice, but take their turns as `shuffler` has it."""
    state, dice, records = founded(number), KeyedDice(f"{seed}/{number}"), {}
    state, _ = CAMPAIGN.apply(state, state.board.organiser, gathering.Begin(), dice, MONDAY)
    while state.board.step != "over":
        board = state.board
        dice.serial = board.serial
        actions = _answers(state, f"{seed}/{number}/{board.serial}")
        shuffler.shuffle(actions)
        for seat, action in actions or [(CLOCK, Tick())]:
            now = next_due(board) if seat == CLOCK else MONDAY
            state, _ = CAMPAIGN.apply(state, seat, action, dice, now)
        records |= {record.serial: record for record in state.board.records}
    turns = [
        (each.position, each.marches, [(battle.sides, battle.outcome) for battle in each.battles])
        for each in records.values()
    ]
    return turns, state.board.shogun, state.board.spirit


def _answers(state, seed):
    board, actions = state.board, []
    for battle in board.open_battles:
        rng = random.Random(f"{seed}/battle/{battle.number}")
        people = [seat for seat in battle.sides if seat in board.position.players]
        agreed = reports.Report(battle.number, chaos.any_outcome(battle, rng))
        action = agreed if len(people) == 2 and rng.random() < 0.5 else reports.OfferDice(battle.number)
        actions += [(seat, action) for seat in people]
    for seat in awaited(board) if board.step in ANSWERS else ():
        rng, seen, kind = random.Random(f"{seed}/{seat}"), view(state, seat), ANSWERS[board.step]
        assert kind in CAMPAIGN.moves(seen)
        if kind is orders.GiveOrder:
            action = kind(*chaos.any_order(seen, rng), ready=True)
        elif kind is PlanWinter:
            action = kind(
                computer.winter(seen, rng)[0] if board.position.clans[seat].army else seen.secrets.winter,
                True,
            )
        elif kind is CastBallot:
            action = kind(rng.choice([other for other in board.position.players if other != seat]))
        else:
            action = chaos.action_of(kind, seen, MONDAY, rng)
        actions.append((seat, action))
    return actions


def check_order(number, seed):
    first, second = (play_in_order(number, seed, random.Random(shuffle)) for shuffle in (1, 2))
    assert first == second


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="scripts/soak-campaigns", description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="default: 1000")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--first", type=int, default=0, help="the number of the first campaign")
    options, tally = parser.parse_args(arguments), Counter()
    for number in range(options.first, options.first + options.games):
        try:
            check_unruly(number, options.seed, tally)
            check_order(number, options.seed)
        except Exception as error:
            error.add_note(f"Repeat it with: {parser.prog} --seed {options.seed} --first {number} --games 1")
            raise
    print(
        f"{options.games} unruly campaigns ended, after {tally['turns']} turns, {tally['actions']} actions, "
        f"{tally['event battle']} battles and {tally['event dispute']} disputes. "
        f"{options.games} more came out the same in two orders of play."
    )
    return tally


if __name__ == "__main__":
    main()
