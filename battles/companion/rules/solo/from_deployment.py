"""Carries the computer's deployment into the battle."""

from battles.companion.rules.solo.plan import Ground, Plan, Post
from pregame.rules.computer.aims import place_of, temperament_of
from pregame.rules.computer.ranks import formations
from pregame.rules.state import Board


def plan_after(before: Board, side: int, general: int, ids: dict[int, int]) -> Plan:
    """`ids` gives the battle's id for each of the pregame's clans."""
    posts = tuple(
        Post(
            ids[each.clan.id] if each.clan else general,
            *each.front,
            each.aim,
            each.piece.label if each.piece else None,
        )
        for each in formations(before, side)
    )
    pieces = tuple(
        Ground(piece.label, piece.kind, *(round(inches, 1) for inches in place_of(before, side, piece)))
        for piece in before.standing
    )
    table = before.terms.table
    return Plan(
        temperament_of(before, side), posts, pieces, table.width, table.depth, not before.terms.real_table
    )
