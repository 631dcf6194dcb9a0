"""A game as a file, made only of what a spectator may know. The state is never read."""

from itertools import zip_longest

from django.utils import translation

from core.engine import checking
from core.engine.fair import commitment_to
from core.engine.log import line_of
from core.engine.models import Game


@translation.override("en")
def export_of(game: Game) -> checking.Export:
    names, seats = game.side_names, [first for first, *_ in game.sides]

    def player(side: int, seed: str, seed_from_roll: int) -> checking.Player:
        return checking.Player(
            name=names[side], computer=seats[side].computer, seed=seed or None, seed_from_roll=seed_from_roll
        )

    # The log is read first and the rolls cut to it, in case a move is saved between the two queries.
    log = [
        checking.LogLine(
            kind=entry.kind,
            seat=entry.side,
            text=line_of(entry, names).text,
            dice=[
                checking.LoggedDie(**die, roll=number) for die, number in zip_longest(entry.dice, entry.rolls)
            ],
        )
        for entry in game.log.filter(audience=None)
    ]
    rolls = game.rolls.all()
    if not game.seed_revealed:
        rolls = rolls.filter(number__lte=max((d.roll or 0 for line in log for d in line.dice), default=0))
    return checking.Export(
        game=game.kind,
        dice="real" if game.real_dice else "seeded",
        commitment=game.commitment or None,
        server_seed=game.seed if game.seed_revealed else None,
        players=[player(seat.side, seat.seed, seat.seed_from_roll) for seat in seats],
        rolls=[
            checking.Roll(
                number=roll.number,
                seat=roll.roller,
                purpose=str(roll.purpose),
                sides=roll.sides,
                face=roll.face,
            )
            for roll in rolls
        ],
        log=log,
        earlier=[
            checking.Stretch(
                commitment=commitment_to(each["server_seed"]),
                server_seed=each["server_seed"] if game.seed_revealed else None,
                last_roll=each["last_roll"],
                players=[player(side, **added) for side, added in enumerate(each["players"])],
            )
            for each in game.earlier_seeds
        ],
    )
