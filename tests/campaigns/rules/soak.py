"""Plays seeded campaigns among computer players and unruly people, and checks what must always hold."""

import argparse
import itertools
import random
from collections import Counter
from dataclasses import replace
from datetime import timedelta

from campaigns.rules import computer, contingents, gathering, ninja, orders, reports, seats
from campaigns.rules.battles import TakeSpoils
from campaigns.rules.clock import ClockWentBack, Tick, next_due, next_tick
from campaigns.rules.game import CAMPAIGN
from campaigns.rules.map import SIZES, japan, japan_for
from campaigns.rules.organiser import CorrectArmy, CorrectCity
from campaigns.rules.settings import CLUB_WAR, HOUSE_RULES, Settings
from campaigns.rules.state import CLOCK, Secrets, view
from campaigns.rules.times import Times
from campaigns.rules.turn import awaited
from campaigns.rules.victory import CastBallot
from campaigns.rules.winter import PlanWinter
from core.engine.dice import Die, RandomDice
from core.engine.game import Refused
from tests.campaigns.rules import chaos, pacing
from tests.campaigns.rules.invariants import check_state, check_turn
from tests.campaigns.rules.playing import MONDAY, reloaded

OTHER_RULES = [rule for rule in HOUSE_RULES if rule not in CLUB_WAR]
MIXES = [mix for count in range(5) for mix in itertools.combinations(OTHER_RULES, count)]
MAPS = [*map(japan_for, SIZES), japan()]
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
    """As written. The cycles' lengths share no factor, so every combination comes up."""
    unplayed = "neutral" if number % 3 == 2 else "computer"
    return _seated(number, japan(), Settings(MIXES[number % 16], unplayed=unplayed), 1 + number % 5)


def founded_for_a_club(number):
    """On each map in turn: the whole Club war, and the next time round any mix of options."""
    rng, map = random.Random(number), MAPS[number % len(MAPS)]
    mix = tuple(rule for rule in HOUSE_RULES if rng.random() < 0.5)
    rules = mix if number // len(MAPS) % 2 else CLUB_WAR
    settings = Settings(rules, years=3, unplayed=rng.choice(["computer", "computer", "neutral"]))
    return _seated(number, map, settings, rng.randrange(len(map.houses) // 2, len(map.houses)))


def _either(number):
    return (founded_for_a_club if number % 2 else founded)(number // 2)


def _seated(number, map, settings, guests):
    clans = len(map.houses)
    state = gathering.new_campaign("Soak", map, settings, Times(), organiser=number // 7 % clans)
    others = [seat for seat in range(clans) if seat != state.board.organiser]
    for seat in random.Random(number).sample(others, guests):
        state, _ = CAMPAIGN.apply(state, seat, seats.TakeClan(), RandomDice(), MONDAY)
    return state


def check_unruly(number, seed, tally):
    rng = random.Random(f"{seed}/{number}")
    state, now, dice = _either(number), MONDAY, RandomDice(rng)
    clans = len(state.secrets)
    silent = set(rng.sample(range(clans), rng.choice([0, 0, 1, 2, clans])))
    opening, corrected, done = None, None, set()
    for _ in range(MOST_ACTIONS):
        board, due = state.board, next_tick(state.board)
        if board.step == "over":
            return state
        waiting = [seat for seat in (*awaited(board), *_may_help(state)) if seat not in silent]
        seat = rng.choice(waiting) if waiting and rng.random() < 0.75 else rng.randrange(clans)
        if due and (seat in silent or not waiting or board.paused) and rng.random() < 0.4:
            outage = timedelta(weeks=3 * (rng.random() < 0.05))
            seat, action, now = CLOCK, Tick(), max(now, due) + outage
        elif rng.random() < 0.03:
            seat, action = CLOCK, pacing.any_meetings(board, now, rng)
        elif due and rng.random() < 0.003:
            back = timedelta(days=rng.randint(1, 30))
            seat, action, now = CLOCK, ClockWentBack(back), now - back
        elif (others := set(board.seated) - {seat}) and _may_depart(board, seat) and rng.random() < 0.003:
            seat, action = CLOCK, seats.Depart(seat, seats.next_organiser(board, others))
        elif (seat in silent and due) or not (action := chaos.any_action(view(state, seat), now, rng, done)):
            continue
        elif due and due > now:
            now += (due - now) * rng.random() ** 8
        try:
            after, events = CAMPAIGN.apply(state, seat, action, dice, now)
        except Refused:
            assert seat != CLOCK
            continue
        tally.update(["actions", type(action).__name__, *(f"event {event.kind}" for event in events)])
        done.add(type(action))
        check_state(after)
        pacing.check_pace(after)
        assert action != Tick() or next_tick(after.board) != due, "The server would tick for ever."
        _check_secrecy(state, seat, action, now, after, events, with_a_twin=rng.random() < 0.1)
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


def _may_depart(board, seat):
    """A deleted player who has a partner parts ways instead."""
    return seat in board.seated and seat not in board.shared


def _may_help(state):
    """Nobody waits for a contingent, so by chance alone hardly any would be sent."""
    players = state.board.position.players if state.board.step == "battles" else ()
    return [seat for seat in players if contingents.may_send(view(state, seat))]


def _check_secrecy(state, seat, action, now, after, events, with_a_twin):
    """Short of a reveal point, what everyone sees is the same whatever the others have hidden."""
    board = state.board
    if seat == CLOCK or (board.step, board.serial, board.records) != (
        after.board.step,
        after.board.serial,
        after.board.records,
    ):
        return
    if isinstance(action, SECRET + pacing.QUEUEING):
        assert not events
        # Being ready is an open act, which answers a challenge to the organiser.
        challenge = after.board.challenge if after.board.ready == board.ready else board.challenge
        assert replace(after.board, ready=board.ready, challenge=challenge) == board
    # These can act on a preference, which reveals it.
    if not with_a_twin or board.step in ("battles", "spoils") or isinstance(action, CorrectCity):
        return
    blank = tuple(own if each == seat else Secrets() for each, own in enumerate(state.secrets))
    # The same dice for both, since a raid may be settled by them at any step.
    (one, events), (other, other_events) = (
        CAMPAIGN.apply(each, seat, action, RandomDice(random.Random(0)), now)
        for each in (state, replace(state, secrets=blank))
    )
    assert (other.board, other_events) == (one.board, events)


def play_in_order(number, seed, shuffler):
    """Players give the same answers and get the same dice, but take their turns as `shuffler` has it."""
    state, dice, records = _either(number), KeyedDice(f"{seed}/{number}"), {}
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
        f"{tally['event battle']} battles, {tally['event vassal']} changes of lord, "
        f"{tally['event rally']} rallies and {tally['event dispute']} disputes. "
        f"{options.games} more came out the same in two orders of play."
    )
    return tally


if __name__ == "__main__":
    main()
