"""Copies a campaign's battles to its club's records, and its winners to the hall of fame."""

from dataclasses import replace
from typing import Any

from campaigns.rules.game import CAMPAIGN
from campaigns.rules.state import Battle, Board, Record, View
from campaigns.seating import people
from clubs.models import Club, Result, Title
from clubs.records import outcome_for
from core.engine.models import Game, Seat
from core.engine.services import Acted
from core.text.messages import Message


def on_action(acted: Acted[Any, View], **signal: Any) -> None:
    if acted.game.kind != CAMPAIGN.kind:
        return
    before, after = acted.before.board, acted.after.board
    earlier = {key: (battle.outcome, battle.by_dice) for key, battle in _battles(before).items()}
    changed = {
        turn_and_number: battle
        for turn_and_number, battle in _battles(after).items()
        if (battle.outcome, battle.by_dice) != earlier.get(turn_and_number, (None, False))
    }
    won = {Title.Kind.SHOGUN: (before.shogun, after.shogun), Title.Kind.SPIRIT: (before.spirit, after.spirit)}
    titles = [(kind, side) for kind, (was, now) in won.items() for side in now if side not in was]
    if not changed and not titles:
        return
    club = Club.objects.get(campaigns=acted.game.pk)
    for (serial, number), battle in changed.items():
        key = f"{acted.game.pk}:{serial}:{number}"
        club.results.filter(key=key).delete()  # The organiser may correct a result, or set it aside.
        # Stand-ins are found by the turn, which may have just ended.
        rows = _results(acted.game, replace(after, serial=serial), battle)
        if any(row.player_id for row in rows):
            for row in rows:
                row.club, row.key, row.played = club, key, acted.now
            Result.objects.bulk_create(rows)
    for kind, side in titles:
        for seat in people.players_of(acted.game, after, side) or [Seat()]:
            club.titles.create(
                kind=kind,
                campaign_key=acted.game.pk,
                campaign_name=after.name,
                clan=after.clan_name(side),
                player_id=seat.player_id,
                name=_name(club, seat),
                by_computer=side not in after.seated,
                won=acted.now,
            )


def _battles(board: Board) -> dict[tuple[int, int], Battle]:
    """By turn and number. One action may settle a battle and end its turn, so the last turns count too."""
    turns: list[Record | Board] = [*board.records, board]
    return {
        (battle.raid_turn or turn.serial, battle.number): battle
        for turn in turns
        for battle in (*turn.battles, *turn.raids)
    }


def _results(game: Game, board: Board, battle: Battle) -> list[Result]:
    if not battle.outcome:
        return []
    code = "campaign.record.by-dice" if battle.by_dice else "campaign.record.battle"
    occasion = Message("campaign.record.raid" if battle.is_raid else code, name=board.name, city=battle.city)
    return [
        Result(
            kind=CAMPAIGN.kind,
            occasion=occasion,
            clan=board.clan_name(side),
            side=index,
            outcome=outcome_for(side, battle.outcome.winner),
            player_id=seat.player_id,
            name=_name(game.campaign.club, seat),
        )
        for index, side in enumerate(battle.sides)
        for seat in people.fighters(game, board, side, battle) or [Seat()]
    ]


def _name(club: Club, seat: Seat) -> str:
    member = club.members.filter(player=seat.player_id).first() if seat.player_id else None
    return member.name if member else seat.name
