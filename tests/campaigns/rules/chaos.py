"""Players who do anything that the rules offer them, sensibly or not."""

from dataclasses import replace
from datetime import time, timedelta

from campaigns.rules import (
    alliances,
    clock,
    computer,
    fealty,
    gathering,
    ninja,
    orders,
    organiser,
    reports,
    seats,
    vassals,
)
from campaigns.rules.battles import TakeSpoils
from campaigns.rules.elements import TYPES
from campaigns.rules.leaders import halted
from campaigns.rules.settings import CLUB_WAR, HOUSE_RULES
from campaigns.rules.state import Order, Outcome, Preferences, WinterPlan
from campaigns.rules.times import Times
from campaigns.rules.victory import CastBallot
from campaigns.rules.winter import PlanWinter
from tests.campaigns.rules import pacing, raiding, seating

# The actions that move a campaign on, which are picked far more often than the rest.
IN_A_BATTLE = {
    reports.ProposeDate,
    reports.OfferDice,
    reports.Report,
    reports.Confirm,
    reports.Settle,
    reports.BackReport,
    reports.Reopen,
}
FEALTY = (fealty.OfferFealty, fealty.AcceptFealty, fealty.DropFealty, fealty.FreeVassal, fealty.KeepVassal)
USUAL = {
    gathering.SealMuster,
    gathering.ChangeSetup,
    gathering.Begin,
    clock.Resume,
    organiser.ProposeOrganiser,
    organiser.StayOn,
    seats.StopWaiting,
    orders.GiveOrder,
    reports.Report,
    reports.Confirm,
    reports.OfferDice,
    reports.BackReport,
    reports.Settle,
    reports.Reopen,
    *raiding.USUAL,
    TakeSpoils,
    PlanWinter,
    CastBallot,
}


def any_action(seen, now, rng, done=None):
    """Favours the kinds of action that are not among those `done`, since some are seldom open."""
    open_now = seating.moves(seen)
    usual = [action for action in open_now if action in USUAL]
    if not open_now:
        return None
    answers = {
        alliances.OfferAlliance: [to for _, to in seen.board.offers],
        fealty.AcceptFealty: _courted(seen.board),
    }
    usual += [kind for kind, asked in answers.items() if kind in open_now and seen.viewer in asked]
    fresh = [action for action in open_now if done is not None and action not in done]
    if fresh and rng.random() < 0.3:
        return action_of(rng.choice(fresh), seen, now, rng)
    return action_of(rng.choice(usual if usual and rng.random() < 0.7 else open_now), seen, now, rng)


def action_of(kind, seen, now, rng):
    board = seen.board
    clan, city = rng.randrange(len(board.position.clans)), rng.choice(board.map.cities).name
    if kind in IN_A_BATTLE:
        games = (*board.battles, *board.raids)
        battles = [each for each in games if kind in reports.moves_in(board, each, seen.viewer)]
        return _in_battle(kind, rng.choice(battles), seen.viewer, now, rng)
    if kind in raiding.ACTIONS:
        return raiding.any_action(kind, seen, rng)
    if kind in seating.ACTIONS:
        return seating.any_action(kind, seen, now, rng)
    if kind in pacing.QUEUEING:
        return pacing.any_queueing(kind, seen, rng)
    match kind:
        case gathering.SealMuster:
            return kind(computer.muster(seen, rng))
        case orders.GiveOrder:
            return kind(*any_order(seen, rng), ready=rng.random() < 0.9)
        case orders.OrderMarch:
            return kind(any_order(seen, rng)[0].march or city)
        case organiser.AwardHonour:
            return kind(clan, rng.randint(-2, 3), "A poem.")
        case organiser.CorrectCity:
            return kind(city, rng.choice([clan, None]), "A slip.")
        case organiser.CorrectArmy:
            types = tuple(rng.choices(list(TYPES), k=rng.choice([0, 1, 2, 12, 20])))
            return kind(clan, city, types, types[0] if types else "", "A slip.")
        case clock.Pause | clock.Extend:
            return kind(rng.randint(1, 90))
        case clock.ChangeTimes:
            return kind(
                Times("Europe/London", (rng.randrange(7),), time(1, 30), battle_days=rng.randint(1, 20))
            )
        case gathering.ChangeSetup:
            rules = set(board.settings.house_rules) ^ {rng.choice(list(HOUSE_RULES)[len(CLUB_WAR) :])}
            return kind("Sekigahara", replace(board.settings, house_rules=tuple(sorted(rules))))
        case clock.HoldEvening:
            return kind(10, 3)
    if kind is TakeSpoils:
        troops = tuple(rng.sample(board.spoils.survivors, board.spoils.count))
        return kind(troops, rng.choice(board.spoils.cities or [None]))
    if kind in FEALTY:
        return kind(rng.choice(_bound_to(board, seen.viewer) * 3 + [clan]))
    if kind is PlanWinter:
        bought = rng.choices(list(TYPES), k=rng.randint(0, min(3, seen.replacements)))
        return kind(
            WinterPlan(tuple(bought), rng.choice([None, *board.position.cities_of(seen.viewer)])), True
        )
    if kind is alliances.OfferAlliance:
        return kind(rng.choice([one for one, other in board.offers if other == seen.viewer] or [clan]))
    naming_a_clan = (
        alliances.EndAlliance,
        seats.SwitchClan,
        seats.ReplacePlayer,
        organiser.HandOver,
        organiser.ProposeOrganiser,
        CastBallot,
    )
    return kind(clan) if kind in naming_a_clan else kind()


def _courted(board):
    return [clan.pledge.lord for clan in board.position.clans if clan.pledge and not clan.pledge.accepted]


def _bound_to(board, seat):
    """The clans with which a seat has a bond, or an offer of one, either way."""
    lords = [(clan.lord, clan.pledge and clan.pledge.lord) for clan in board.position.clans]
    return [other for other, theirs in enumerate(lords) if seat in theirs or other in lords[seat]]


def any_order(seen, rng):
    board, army = seen.board, seen.board.position.clans[seen.viewer].army
    near = orders.marches_open(board, seen.viewer)
    # Armies that seek each other out meet in the awkward ways far more often.
    manned = [city for city in near if board.position.armies_in(city)]
    order = Order(
        march=rng.choice([None, *near, *manned, *manned]),
        stance=rng.choice(["battle", "siege"]),
        sally=bool(army and army.inside and not halted(board, seen.viewer) and rng.random() < 0.5),
        ninja=rng.choice([None, *ninja.targets(seen)]),
        revolt=vassals.may_revolt(board, seen.viewer) and rng.random() < 0.3,
    )
    preferences = Preferences(
        rng.choice(["ahead", "back"]),
        rng.choice(board.map.cities).name,
        tuple(rng.sample(list(TYPES), 2)),
        rng.choice(list(TYPES)),
    )
    return order, preferences


def any_outcome(battle, rng):
    lost = tuple(
        tuple(rng.sample(range(len(army)), min(len(army), rng.choice([0, 1, 1, 2, 4, 4, 99]))))
        for army in battle.armies
    )
    standing = [
        seat for seat, army, gone in zip(battle.sides, battle.armies, lost, strict=True) if army[len(gone) :]
    ]
    winner = rng.choice([*standing, *standing, None] if len(standing) == 2 else standing or [None])
    return Outcome(winner, lost, (rng.random() < 0.1, rng.random() < 0.1))


def _in_battle(kind, battle, seat, now, rng):
    match kind:
        case reports.ProposeDate:
            return kind(battle.number, battle.date or now + timedelta(days=rng.randint(0, 15)))
        case reports.Report:
            return kind(battle.number, any_outcome(battle, rng))
        case reports.Confirm:
            return kind(battle.number, reports.report_to_confirm(battle, seat))
        case reports.Settle:
            return kind(battle.number, rng.choice([None, any_outcome(battle, rng)]))
        case reports.BackReport:
            return kind(battle.number, rng.choice([*battle.sides, None]))
    return kind(battle.number)
