"""Keeps each die of an action, numbered, and ties it to the line of the log that shows it."""

from collections.abc import Sequence
from functools import cached_property

from django.utils import timezone

from core.engine import storing
from core.engine.dice import Dice, Die, Purpose
from core.engine.fair import PlayerSeed, SeededDice
from core.engine.game import Event, Refused, old_event
from core.engine.log import MESSAGE
from core.engine.models import Game, LogEntry, Roll, Seat
from core.text.words import of_another


class GameDice:
    """A game's next rolls. They are used up only when they are saved."""

    def __init__(self, game: Game, seats: Sequence[Seat]) -> None:
        self.game, self.seats = game, seats

    @cached_property
    def rolled_before(self) -> int:
        return storing.rolls_so_far(self.game)

    @cached_property
    def _seeded(self) -> SeededDice:
        seeds = [PlayerSeed(each.number, each.seed, each.seed_from_roll) for each in self.seats if each.seed]
        return SeededDice(self.game.seed, seeds, self.rolled_before)

    def roll(self, seat: int, purpose: Purpose, sides: int = 6) -> Die:
        if self.game.seed_revealed:
            raise Refused("This game's seed has been revealed, so no more dice can be rolled in it.")
        return self._seeded.roll(seat, purpose, sides)


class Tally:
    """Dice from any source, each noted as it falls."""

    def __init__(self, source: Dice) -> None:
        self.source = source
        self.fallen: list[tuple[int, str, Die]] = []

    def roll(self, seat: int, purpose: Purpose, sides: int = 6) -> Die:
        die = self.source.roll(seat, purpose, sides)
        self.fallen.append((seat, str(purpose), die))
        return die


def write_log(game: Game, events: Sequence[Event], tally: Tally) -> None:
    """A die that no event shows gets a line of its own, so that none is ever rolled out of sight."""
    lines = [(event, list[int | None]()) for event in events]
    if tally.fallen and (game.seed or game.real_dice):
        dice = tally.source
        before = dice.rolled_before if isinstance(dice, GameDice) else storing.rolls_so_far(game)
        fallen = dict(enumerate(tally.fallen, before + 1))
        storing.append(
            Roll,
            [
                {"game_id": game.pk, "number": number, "seat": seat, "purpose": purpose, **vars(die)}
                for number, (seat, purpose, die) in fallen.items()
            ],
        )
        unshown = {number: die for number, (_, _, die) in fallen.items()}
        for event, numbers in lines:
            numbers += [_claim(die, unshown, fallen) for die in event.dice]
        for number, die in unshown.items():
            seat, purpose, _ = fallen[number]
            lines.append((old_event("roll", seat, f"rolls for {of_another(purpose)}.", (die,)), [number]))
    storing.append(LogEntry, [_entry(game, event, numbers) for event, numbers in lines])


def _entry(game: Game, event: Event, rolls: list[int | None]) -> dict[str, object]:
    """A game's own kind of event may carry more, for its simulations."""
    return {
        "game_id": game.pk,
        **{name: getattr(event, name) for name in ("chapter", "kind", "seat", "text")},
        "message": None
        if event.message.code.startswith("old.")
        else MESSAGE.dump_python(event.message, mode="json"),
        "dice": [vars(die) for die in event.dice],
        "rolls": rolls,
        "at": timezone.now().isoformat(),
    }


def _claim(die: Die, unshown: dict[int, Die], fallen: dict[int, tuple[int, str, Die]]) -> int | None:
    """The number of this very die or, where the rules have made a copy, of the first like it."""
    itself = [number for number, (_, _, each) in fallen.items() if each is die]
    for number in itself or [number for number, each in unshown.items() if each == die]:
        if unshown.pop(number, None):
            return number
    return None
