"""Keeps each die of an action, numbered, and ties it to the line of the log that shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.engine.context import Event
from core.engine.dice import Dice, Die, as_theirs
from core.engine.fair import PlayerSeed, face_of
from core.engine.game import Refused
from core.engine.log import entry_for
from core.engine.models import Game, LogEntry, Roll
from core.text.messages import Message


@dataclass(frozen=True)
class RolledDie:
    roller: int
    purpose: Message
    die: Die


class GameDice:
    """A game's next seeded rolls. They are used up only when they are saved."""

    def __init__(self, game: Game) -> None:
        self.game, self.rolled = game, 0

    def roll(self, roller: int, purpose: Message, sides: int = 6) -> Die:
        game = self.game
        if game.seed_revealed:
            raise Refused("engine.seed-revealed")
        self.rolled += 1
        seeds = [PlayerSeed(seat.side, seat.seed, seat.seed_from_roll) for seat in game.seated if seat.seed]
        return Die(face_of(game.seed, seeds, game.roll_count + self.rolled, sides), sides)


class RecordingDice:
    """Dice from any source, each noted as it falls."""

    def __init__(self, source: Dice) -> None:
        self.source = source
        self.rolled: list[RolledDie] = []

    def roll(self, roller: int, purpose: Message, sides: int = 6) -> Die:
        die = self.source.roll(roller, purpose, sides)
        self.rolled.append(RolledDie(roller, purpose, die))
        return die


def write_log(game: Game, events: Sequence[Event], rolled: Sequence[RolledDie]) -> None:
    """A die that no public event shows gets a line of its own, so that none is rolled out of sight."""
    if not (rolled and (game.seed or game.real_dice)):
        game.just_logged = LogEntry.objects.bulk_create(entry_for(game, event) for event in events)
        return
    numbered = dict(enumerate(rolled, game.roll_count + 1))
    game.roll_count += len(rolled)
    Roll.objects.bulk_create(
        Roll(game=game, number=number, roller=each.roller, purpose=each.purpose, **vars(each.die))
        for number, each in numbered.items()
    )
    unshown = dict(numbered)
    entries = [
        entry_for(
            game, event, [_claim(die, unshown, numbered) for die in event.dice if event.audience is None]
        )
        for event in events
    ]
    for number, each in unshown.items():
        message = Message("engine.roll", purpose=as_theirs(each.purpose))
        entries.append(entry_for(game, Event(message, each.roller, (each.die,)), [number]))
    game.just_logged = LogEntry.objects.bulk_create(entries)


def _claim(die: Die, unshown: dict[int, RolledDie], numbered: dict[int, RolledDie]) -> int | None:
    """The number of this very die or, where the rules have made a copy, of the first like it."""
    itself = [number for number, each in numbered.items() if each.die is die]
    for number in itself or [number for number, each in unshown.items() if each.die == die]:
        if unshown.pop(number, None):
            return number
    return None
