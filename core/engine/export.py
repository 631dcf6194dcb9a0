"""A game as a file, made only of what a spectator may know. The state is never read."""

from itertools import zip_longest

from django.utils import translation

from core.engine.checking import Export, LoggedDie, LogLine, Player, Roll, Stretch
from core.engine.fair import commitment_to
from core.engine.log import line_of
from core.engine.models import Game, LogEntry


@translation.override("en")
def export_of(game: Game) -> Export:
    names, seats = game.side_names, [first for first, *_ in game.sides]

    def player(side: int, seed: str, seed_from_roll: int) -> Player:
        computer = seats[side].computer
        return Player(name=names[side], computer=computer, seed=seed or None, seed_from_roll=seed_from_roll)

    def line(entry: LogEntry) -> LogLine:
        dice = [LoggedDie(**die, roll=number) for die, number in zip_longest(entry.dice, entry.rolls)]
        return LogLine(kind=entry.kind, seat=entry.side, text=line_of(entry, names).text, dice=dice)

    # The log is read first and the rolls cut to it, in case a move is saved between the two queries.
    log, rolls = [line(entry) for entry in game.log.filter(audience=None)], game.rolls.all()
    if not game.seed_revealed:
        rolls = rolls.filter(number__lte=max((d.roll or 0 for each in log for d in each.dice), default=0))
    return Export(
        game=game.kind,
        dice="real" if game.real_dice else "seeded",
        commitment=game.commitment or None,
        server_seed=game.seed if game.seed_revealed else None,
        players=[player(seat.side, seat.seed, seat.seed_from_roll) for seat in seats],
        rolls=[
            Roll(number=r.number, seat=r.roller, purpose=str(r.purpose), sides=r.sides, face=r.face)
            for r in rolls
        ],
        log=log,
        earlier=[
            Stretch(
                commitment=commitment_to(each["server_seed"]),
                server_seed=each["server_seed"] if game.seed_revealed else None,
                last_roll=each["last_roll"],
                players=[player(side, **added) for side, added in enumerate(each["players"])],
            )
            for each in game.earlier_seeds
        ],
    )
