"""The rules as a stored game runs them."""

from dataclasses import replace

from battles.sonae.rules import game
from battles.sonae.rules.actions import Action
from battles.sonae.rules.state import State
from sengoku.play.dice import Dice
from sengoku.play.game import Event


def _apply(state: State, seat: int, action: Action, dice: Dice) -> tuple[State, list[Event]]:
    """An attack's event carries figures for simulations, which the log has no columns for."""
    after, events = game.apply(state, seat, action, dice)
    return after, [Event(each.kind, each.seat, each.text, each.dice, each.chapter) for each in events]


SONAE = replace(game.SONAE, apply=_apply)
