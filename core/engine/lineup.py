"""A side's players as the rules know them, and which of its commands each one runs (R120).

A player is a seat's number. A command is any id that the game chooses, and the general's is first.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Lineup:
    """Who sits on a side now, and for how many more it has a seat."""

    players: tuple[int, ...] = ()
    spare: int = 0


@dataclass(frozen=True)
class Team:
    """It is all public. A side with one seat has the empty one."""

    players: tuple[int, ...] = ()
    spare: int = 0
    commanders: dict[int, int] = field(default_factory=dict)
    # The commands that were brought, taken or handed over. A newcomer is dealt the others first.
    chosen: tuple[int, ...] = ()
    # Each player's part of the army, where they are not equal.
    shares: dict[int, float] = field(default_factory=dict)
    # Those who fight for the side, but do not give its result (R124).
    helpers: tuple[int, ...] = ()

    @property
    def is_shared(self) -> bool:
        return len(self.players) > 1


def reseated(team: Team, lineup: Lineup, commands: Sequence[int]) -> Team:
    """Whoever has left gives their commands back, and whoever has come is given a share."""
    if len(lineup.players) + lineup.spare < 2:
        return Team()
    newcomers = [player for player in lineup.players if player not in team.players]
    players = (*(player for player in team.players if player in lineup.players), *newcomers)
    team = dealt(replace(team, players=players, spare=lineup.spare), commands)
    while move := _fairer(team, newcomers, commands):
        command, taker = move
        team = replace(
            team,
            commanders=team.commanders | {command: taker},
            chosen=tuple(each for each in team.chosen if each != command),
        )
    return team


def dealt(team: Team, commands: Sequence[int]) -> Team:
    """Deals out the commands that have no commander. Each player's lie together in the list."""
    if not team.players:
        return replace(team, commanders={}, chosen=())
    kept = {id: player for id, player in team.commanders.items() if id in commands and player in team.players}
    held, free = Counter(kept.values()), [id for id in commands if id not in kept]
    takers = []
    for _ in free:
        takers.append(min(team.players, key=lambda player: _load(team, player, held[player])))
        held[takers[-1]] += 1
    given = dict(zip(free, sorted(takers, key=team.players.index), strict=True))
    return replace(team, commanders=kept | given, chosen=tuple(id for id in team.chosen if id in kept))


def _load(team: Team, player: int, held: int) -> float:
    """The next command goes to the player for whom this is least, so everybody has one before any has two."""
    return held and (held + 0.5) / team.shares.get(player, 1)


def _fairer(team: Team, newcomers: Sequence[int], commands: Sequence[int]) -> tuple[int, int] | None:
    """The next clan to pass from the busiest player to a newcomer. The general stays where he is."""
    if not (newcomers and commands):
        return None
    held = Counter(team.commanders.values())
    taker = min(newcomers, key=lambda player: _load(team, player, held[player]))
    without = {id: _load(team, player, held[player] - 1) for id, player in team.commanders.items()}
    loose = [id for id in reversed(commands[1:]) if without[id] > _load(team, taker, held[taker])]
    if not loose:
        return None
    return max(loose, key=lambda id: (without[id], id not in team.chosen)), taker
