"""Reads and changes what honour and heroes add to a board."""

from dataclasses import replace
from typing import Any

from battles.companion.rules.honour_state import Hero, Honour, HonourTerms, Leader
from battles.companion.rules.state import Board, Command
from core.engine.game import Refused


def honour_of(board: Board) -> Honour:
    assert board.honour
    return board.honour


def terms_of(board: Board) -> HonourTerms:
    assert board.terms.honour
    return board.terms.honour


def leader_of(board: Board, command: Command) -> Leader:
    return honour_of(board).leader(command.id)


def with_honour(board: Board, **parts: Any) -> Board:
    return replace(board, honour=replace(honour_of(board), **parts))


def with_leader(board: Board, command: Command, **parts: Any) -> Board:
    old = honour_of(board).leaders
    return with_honour(
        board, leaders=tuple(replace(e, **parts) if e.command == command.id else e for e in old)
    )


def with_hero(board: Board, unit: int, **parts: Any) -> Board:
    old = honour_of(board).heroes
    return with_honour(board, heroes=tuple(replace(e, **parts) if e.unit == unit else e for e in old))


def find_hero(board: Board, unit: int, part: str = "hero") -> Hero:
    for hero in honour_of(board).heroes:
        if hero.unit == unit:
            return hero
    raise Refused("honour.no-hero", part, "R40a")
