"""A game as a file, made only of what a spectator may know. The state is never read."""

from itertools import zip_longest

from core.engine import checking
from core.engine.fair import commitment_to
from core.engine.models import Game, Seat


def export_of(game: Game) -> checking.Export:
    # The log is read first and the rolls cut to it, in case a move is saved between the two queries.
    log = [
        checking.LogLine(
            kind=entry.kind,
            seat=entry.seat,
            text=entry.text,
            dice=[
                checking.LoggedDie(**die, roll=number) for die, number in zip_longest(entry.dice, entry.rolls)
            ],
        )
        for entry in game.log.all()
    ]
    rolls = game.rolls.all()
    if not game.seed_revealed:
        rolls = rolls.filter(number__lte=max((d.roll or 0 for line in log for d in line.dice), default=0))
    return checking.Export(
        game=game.kind,
        dice="real" if game.real_dice else "seeded",
        commitment=game.commitment or None,
        server_seed=game.seed if game.seed_revealed else None,
        players=[_player(seat, seat.seed, seat.seed_from_roll) for seat in game.seated],
        rolls=[checking.Roll.model_validate(roll, from_attributes=True) for roll in rolls],
        log=log,
        earlier=[
            checking.Stretch(
                commitment=commitment_to(each["server_seed"]),
                server_seed=each["server_seed"] if game.seed_revealed else None,
                last_roll=each["last_roll"],
                players=[
                    _player(seat, **added) for seat, added in zip(game.seated, each["players"], strict=True)
                ],
            )
            for each in game.earlier_seeds
        ],
    )


def _player(seat: Seat, seed: str, seed_from_roll: int) -> checking.Player:
    return checking.Player(
        name=str(seat), computer=seat.computer, seed=seed or None, seed_from_roll=seed_from_roll
    )
