"""Raids and contingents on the map page: whom to raid, what to answer, and where help is wanted."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from django.utils import timezone

from campaigns.presenters.status import battle_status
from campaigns.rules import contingents, meetings, raids, reports
from campaigns.rules.state import Battle, Board, View
from core.text.messages import Message

NEVER = datetime.max.replace(tzinfo=UTC)


class Rival(NamedTuple):
    side: int
    elements: int
    night: datetime | None  # The first meeting at which the two could play.


class Skirmishes(NamedTuple):
    raids: list[tuple[Battle, Message]]  # Each with its status, the viewer's first.
    to_answer: list[Battle]
    offers: list[int]  # The clans whose offers the viewer can accept now.
    offered: int | None
    rivals: list[Rival]  # The others that the viewer may raid, best first.
    hindrance: Message | None
    calls: list[tuple[Battle, int]]  # The battles that the viewer could send to, and the friend in each.


def skirmishes(seen: View) -> Skirmishes:
    board, side, now = seen.board, seen.viewer, timezone.now()
    listed = [
        (raid, status(board, raid)) for raid in sorted(board.raids, key=lambda raid: side not in raid.sides)
    ]
    if side is None:
        return Skirmishes(listed, [], [], None, [], None, [])
    able = raids.rivals(board, side, now)
    offers = [other for other in able if (other, side) in board.raid_offers]
    offered = dict(board.raid_offers).get(side)
    rivals = [
        Rival(other, len(raids.force(board, other)), meetings.first_shared(board, side, other, now))
        for other in able
        if other not in offers and other != offered
    ]
    # A game against a person comes first, and then the one that can be played soonest.
    rivals.sort(key=lambda rival: (board.run_by_computer(rival.side), rival.night or NEVER))
    helped = ((battle, contingents.would_help(board, battle, side)) for battle in board.open_battles)
    return Skirmishes(
        listed,
        [raid for raid in board.open_raids if raid.status != "open" and side in reports.awaited(board, raid)],
        offers,
        offered,
        rivals,
        raids.hindrance(board, side, now) if raids.may_offer(seen) else None,
        [(battle, host) for battle, host in helped if host is not None and side not in battle.parties],
    )


def reinforcements(board: Board, side: int, city: str) -> Iterator[Message]:
    """Who could send a contingent to a battle in this city, if no other army moved."""
    for enemy in board.position.enemies_in(side, city):
        for code, host, other in (
            ("campaign.fact.friends", side, enemy),
            ("campaign.fact.their-friends", enemy, side),
        ):
            if friends := contingents.within_reach(board, host, other, city):
                yield Message(code, clans=tuple(map(board.clan_name, friends)), enemy=board.clan_name(enemy))


def status(board: Board, battle: Battle) -> Message:
    """A battle's status, or a raid's, which differs in that it goes to no dice if it is not fought."""
    if not battle.is_raid or battle.status != "open" or board.paused:
        return battle_status(board, battle)
    if night := meetings.night_of(battle):
        return Message("campaign.raid.status.dated", date=board.when(night), due=board.when(battle.due))
    return Message("campaign.raid.status.open", due=board.when(battle.due))


def raid_stakes(board: Board, raid: Battle) -> list[Message]:
    """What each result would earn. Raids that are settled but not yet paid count first."""
    stakes = []
    for side in raid.sides:
        clan = board.clan_name(side)
        plunder = raids.prize(board, raid, side, won=True)[1]
        stakes.append(
            Message("campaign.raid.stake.plunder" if plunder else "campaign.raid.stake.win", clan=clan)
        )
        if raids.prize(board, raid, side, won=False)[0]:
            stakes.append(Message("campaign.raid.stake.loss", clan=clan))
    return [*stakes, Message("campaign.raid.stake.nothing")]


def earnings(board: Board, raid: Battle) -> list[Message]:
    """What a settled raid will pay when the turn ends."""
    if (loser := raid.loser) is None:
        return []
    winner = raid.enemy_of(loser)
    plunder = raids.prize(board, raid, winner, won=True)[1]
    code = "campaign.raid.earns.plunder" if plunder else "campaign.raid.earns.honour"
    found = [Message(code, clan=board.clan_name(winner))]
    if raids.prize(board, raid, loser, won=False)[0]:
        found.append(Message("campaign.raid.earns.honour", clan=board.clan_name(loser)))
    return found
