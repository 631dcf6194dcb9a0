"""Raids (R105): battles that two clans agree on, that cost nothing, and that no turn waits for.

A raid keeps its own deadline. Once settled it can be corrected until the turn ends, and is paid then.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from campaigns.rules import reports
from campaigns.rules.clock import GRACE, LATE
from campaigns.rules.context import CampaignContext
from campaigns.rules.contingents import waits_to_fight
from campaigns.rules.elements import FIGURES, Element, with_leader
from campaigns.rules.meetings import is_put_off
from campaigns.rules.state import AT_WAR, CLOCK, FIRST_RAID, Battle, Board, View
from campaigns.rules.times import TURNS_A_YEAR
from core.engine.game import Refused
from core.text.messages import Message

# Two, so that a raid with someone who comes once a month leaves room for one this week.
MOST_OPEN = 2
# R105a: from one club night to the next, with a day to spare.
A_WEEK = timedelta(days=6)


@dataclass(frozen=True)
class OfferRaid:
    """An offer to a clan that has made one accepts it. A clan has one offer out, its latest."""

    clan: int


@dataclass(frozen=True)
class DeclineRaid:
    """Withdraws an offer, or turns one down."""

    clan: int


@dataclass(frozen=True)
class CallOffRaid:
    battle: int


def allowed(board: Board) -> bool:
    return board.has_rule("raids") and board.step in AT_WAR


def may_offer(seen: View) -> bool:
    """Whether it is the clan's turn for a raid depends on the time, which only the handler knows."""
    return allowed(seen.board) and seen.clan.in_play


def has_offer(seen: View) -> bool:
    return any(seen.viewer in offer for offer in seen.board.raid_offers)


def has_unfought(seen: View) -> bool:
    return any(may_call_off(raid, seen.side) for raid in seen.board.raids)


def open_raids_of(board: Board, side: int) -> list[Battle]:
    return [raid for raid in board.open_raids if side in raid.sides]


def hindrance(board: Board, side: int, now: datetime | None = None) -> Message | None:
    """Why a clan cannot agree a raid, if it cannot. Without `now`, no week has gone by."""
    clan = board.clan_name(side)
    if not board.position.clans[side].in_play or side in board.vacant:
        return Message("campaign.raid.absent", clan=clan)

    def counts(game: Battle) -> bool:
        long_ago = board.step == "battles" and now and game.called and now - game.called >= A_WEEK
        return side in game.sides and not long_ago

    battles = [each for each in board.battles if side in each.sides]
    # A battle that has been put off to a later meeting leaves the next one free.
    soon = [each for each in battles if not (now and is_put_off(board, each, now))]
    # So does a place in line, since a later round is called only after this one's meeting.
    in_line = waits_to_fight(board, side) and not board.meetings
    if in_line or any(not each.outcome or counts(each) for each in soon):
        return Message("campaign.raid.has-battle", clan=clan)
    if any(raid.raid_turn == board.serial and counts(raid) for raid in board.raids):
        return Message("campaign.raid.once-a-turn", clan=clan)
    if len(open_raids_of(board, side)) >= MOST_OPEN:
        return Message("campaign.raid.too-many", clan=clan, most=MOST_OPEN)
    return None


def rivals(board: Board, side: int, now: datetime | None = None) -> list[int]:
    """Whom a clan may raid, best first: a player who has no game, a fresh face, an enemy, a fair match."""
    if not allowed(board) or hindrance(board, side, now):
        return []
    position, engaged = board.position, {raid.enemy_of(side) for raid in open_raids_of(board, side)}
    lately = [*board.raids, *(raid for record in board.records for raid in record.raids)]
    met = {raid.enemy_of(side) for raid in lately if side in raid.sides}
    marches, size = board.map.marches_from(_base(board, side)), len(force(board, side))

    def rank(other: int) -> tuple[int, ...]:
        return (
            board.run_by_computer(other),
            len(open_raids_of(board, other)),
            other in met,
            not position.hostile(side, other),
            abs(len(force(board, other)) - size) // 3,
            marches[_base(board, other)],
        )

    barred = {side, *engaged, *_in_the_same_hands(board, side)}
    others = (other for other in position.in_play if other not in barred)
    return sorted((other for other in others if not hindrance(board, other, now)), key=rank)


def force(board: Board, side: int) -> tuple[Element, ...]:
    """What a clan raids with: its army, or the usual one if it has none."""
    army = board.position.clans[side].army
    return army.elements if army else with_leader(FIGURES.usual_army, FIGURES.usual_army[0])


def may_call_off(raid: Battle, side: int) -> bool:
    return raid.is_raid and raid.status == "open" and side in raid.sides


def prize(board: Board, raid: Battle, side: int, won: bool) -> tuple[int, int]:
    """The honour and replacements for winning or losing this raid, after those to be paid before it."""
    clan = board.position.clans[side]
    first = (each for each in board.raids if each.outcome and (each.number < raid.number or not raid.outcome))
    losers = [each.loser for each in first if side in each.sides and each.loser is not None]
    if won:
        return 1, (clan.raids_won + len(losers) - losers.count(side)) % 2
    return (clan.raids_lost + losers.count(side)) % 2, 0


def offer_raid(context: CampaignContext, side: int, action: OfferRaid) -> None:
    board, other = context.board, action.clan
    if other == side or other not in board.position.fielded:
        raise Refused("campaign.raid.pick-a-clan", "clan")
    if why := hindrance(board, side, context.now) or hindrance(board, other, context.now):
        raise Refused(why, ruling="R105")
    if other in _in_the_same_hands(board, side):
        raise Refused("campaign.deputy-own-clan")
    if other not in rivals(board, side, context.now):
        raise Refused("campaign.raid.already-agreed", clan=context.name(other))
    if (other, side) in board.raid_offers:
        _agree(context, other, side)
    elif board.run_by_computer(other):
        _agree(context, side, other)
    elif (side, other) not in board.raid_offers:
        context.change(raid_offers=(*(each for each in board.raid_offers if each[0] != side), (side, other)))
        context.log("campaign.raid-offer.made", side, clan=context.name(other))


def decline_raid(context: CampaignContext, side: int, action: DeclineRaid) -> None:
    offers, other = context.board.raid_offers, action.clan
    if (side, other) not in offers and (other, side) not in offers:
        raise Refused("campaign.raid.no-offer")
    code = "campaign.raid-offer.withdrawn" if (side, other) in offers else "campaign.raid-offer.declined"
    context.log(code, side, clan=context.name(other))
    context.change(raid_offers=tuple(offer for offer in offers if set(offer) != {side, other}))


def call_off_raid(context: CampaignContext, side: int, action: CallOffRaid) -> None:
    raid = next((each for each in context.board.raids if each.number == action.battle), None)
    if raid is None or not may_call_off(raid, side):
        raise Refused("campaign.not-in-this-battle")
    context.log("campaign.raid.called-off", side, city=raid.city)
    _drop(context, raid)


def keep_up(context: CampaignContext, side: int, before: Board) -> None:
    """Follows every action. Only the clock's passes deadlines, so that a secret move stays unseen."""
    if not allowed(context.board):
        return
    for raid in context.board.open_raids:
        if not set(raid.sides) <= set(context.position.in_play):
            _lapse(context, raid)
        elif side == CLOCK and raid.due <= context.now and not context.board.paused:
            _time_out(context, raid)
    if not context.board.paused:
        reports.settle_the_agreed(context, raids=True)
    board = context.board
    # Nobody is held to what the last player offered, or was offered.
    same = {
        each
        for each in board.position.in_play
        if board.position.clans[each].control == before.position.clans[each].control
    }
    if not all(set(offer) <= same for offer in board.raid_offers):
        context.change(raid_offers=tuple(offer for offer in board.raid_offers if set(offer) <= same))
    if (board.serial, board.step) != (before.serial, before.step):
        _computer_offers(context)


def end_turn(context: CampaignContext) -> tuple[Battle, ...]:
    """Pays the raids that have been settled, and returns them for the turn's record."""
    if not context.board.has_rule("raids"):
        return ()
    if context.board.serial % TURNS_A_YEAR:
        _computers_raid(context)
    settled = tuple(replace(raid, applied=True) for raid in context.board.raids if raid.outcome)
    context.change(raids=tuple(context.board.open_raids))
    for raid in settled:
        _pay(context, raid)
    return settled


def end_campaign(context: CampaignContext) -> None:
    """The ballot needs the whole ledger, so a report stands or is judged now, and the unfought lapse."""
    for raid in context.board.open_raids:
        _close(context, raid)
    context.change(raid_offers=())


def _agree(context: CampaignContext, raider: int, raided: int) -> Battle:
    board = context.board
    nearest = board.map.marches_from(_base(board, raider))
    city = next((city for city in nearest if board.position.owners[city] == raided), _base(board, raided))
    raid = Battle(
        number=FIRST_RAID + board.raids_agreed,
        city=city,
        sides=(raider, raided),
        armies=(force(board, raider), force(board, raided)),
        owner=board.position.owners[city],
        sally=False,
        due=context.waits_from + timedelta(days=board.times.battle_days),
        called=context.now,
        raid_turn=board.serial,
    )
    offers = tuple(offer for offer in board.raid_offers if not set(offer) & set(raid.sides))
    context.change(raids=(*board.raids, raid), raids_agreed=board.raids_agreed + 1, raid_offers=offers)
    context.log("campaign.raid.agreed", raider, enemy=context.name(raided), city=city)
    return raid


def _in_the_same_hands(board: Board, side: int) -> set[int | None]:
    """The clan for which this one's player is deputy, or its deputy's own."""
    pairs = ({each.side, each.deputy_clan} for each in board.absences)
    return {other for both in pairs if side in both for other in both}


def _base(board: Board, side: int) -> str:
    army = board.position.clans[side].army
    return army.city if army else board.capital(side)


def _time_out(context: CampaignContext, raid: Battle) -> None:
    if context.now - raid.due > LATE and not raid.grace_given:
        context.change_battle(raid, due=context.now + GRACE, grace_given=True)
    else:
        _close(context, raid)


def _close(context: CampaignContext, raid: Battle) -> None:
    """An unfought raid goes to no dice, or staying at home would earn honour."""
    if raid.status == "open":
        _lapse(context, raid)
    else:
        reports.time_out(context, raid)


def _lapse(context: CampaignContext, raid: Battle) -> None:
    context.log("campaign.raid.lapsed", raid.sides[0], city=raid.city)
    _drop(context, raid)


def _drop(context: CampaignContext, raid: Battle) -> None:
    context.change(raids=tuple(each for each in context.board.raids if each.number != raid.number))


def _pay(context: CampaignContext, raid: Battle) -> None:
    if (loser := raid.loser) is None:
        first, second = map(context.name, raid.sides)
        context.log("campaign.raid.drawn", first=first, second=second, city=raid.city, raid=raid.number)
        return
    winner = raid.enemy_of(loser)
    context.log("campaign.raid.won", winner, enemy=context.name(loser), city=raid.city, raid=raid.number)
    for side, won in (winner, True), (loser, False):
        clan, (honour, replacements) = context.clan(side), prize(context.board, raid, side, won)
        context.change_clan(side, raids_won=clan.raids_won + won, raids_lost=clan.raids_lost + (not won))
        if honour:
            context.change_clan(side, honour=clan.honour + honour)
            code = "campaign.honour.raid-won" if won else "campaign.honour.raid-lost"
            context.log(code, side, city=raid.city, raid=raid.number)
        if replacements and clan.in_play:
            context.change_clan(side, reserve=clan.reserve + replacements)
            context.log("campaign.raid.plunder", side, raid=raid.number)


def _computer_offers(context: CampaignContext) -> None:
    """Each of the computer's idle clans offers a raid to a player who has no game in sight."""
    board = context.board
    offers = [offer for offer in board.raid_offers if not board.run_by_computer(offer[0])]
    # Those who have raided least come first, since there may not be enough to go round.
    raided = [clan.raids_won + clan.raids_lost for clan in board.position.clans]
    for side in sorted(board.position.players, key=raided.__getitem__):
        busy = {each for offer in offers for each in offer}
        if side not in busy and not open_raids_of(board, side):
            idle = (other for other in rivals(board, side) if board.run_by_computer(other))
            offers += [(other, side) for other in idle if other not in busy][:1]
    context.change(raid_offers=tuple(offers))


def _computers_raid(context: CampaignContext) -> None:
    """One raid a turn between the computer's idle clans. More would drown the players' news."""
    board = context.board
    idle = [
        side for side in filter(board.run_by_computer, board.position.in_play) if not hindrance(board, side)
    ]
    if len(idle) < 2:
        return
    raider = context.hidden_random(idle[0]).choice(idle)
    for other in rivals(board, raider):
        if other in idle and board.position.hostile(raider, other):
            reports.conclude(context, _agree(context, raider, other), None)
            return
