"""What one sonae could do from where it stands."""

import math
from dataclasses import dataclass
from functools import cached_property

from battles.sonae.rules import attacks, bases, ground, odds
from battles.sonae.rules.state import FACES, Bases, Board, Kind, Sonae, Spot
from core.text.messages import Message, listed

KINDS: tuple[Kind, ...] = ("assault", "shoot")


@dataclass(frozen=True)
class Opening:
    attack: attacks.Attack
    target: Sonae

    @property
    def phrase(self) -> Message:
        kind, face = self.attack.kind, self.attack.face
        if face == "front":
            return Message(f"sonae.opening.{kind}", target=self.target.lord)
        return Message(
            f"sonae.opening-from.{kind}", target=self.target.lord, face=Message(f"sonae.face.{face}")
        )


@dataclass(frozen=True)
class Prospect:
    board: Board
    sonae: Sonae

    @cached_property
    def openings(self) -> list[Opening]:
        """The attacks that the sonae could make, with the likeliest first."""
        found = sorted(attacks.attacks(self.board, self.sonae), key=lambda attack: -attack.chance)
        return [Opening(attack, self.board.sonae[attack.target]) for attack in found]

    @property
    def by_target(self) -> list[tuple[Sonae, list[Opening]]]:
        """Groups the attacks by enemy, for a battle with no map."""
        ordered = sorted(self.openings, key=lambda o: (o.attack.kind, FACES.index(o.attack.face)))
        grouped = [(e, [o for o in ordered if o.target.id == e.id]) for e in self.board.enemies(self.sonae)]
        return [(enemy, openings) for enemy, openings in grouped if openings]

    @property
    def best(self) -> str:
        """The three likeliest attacks and their chances, as a list."""
        best = (
            Message("sonae.chance", attack=o.phrase, odds=float(o.attack.chance)) for o in self.openings[:3]
        )
        return listed(best, "commas")

    @property
    def dice(self) -> list[odds.ActivationOdds]:
        return [odds.activation_odds(self.sonae.quality, count) for count in (1, 2, 3)]

    @property
    def other_fronts(self) -> list[Bases]:
        return [front for front in bases.fronts(self.sonae) if sorted(front) != sorted(self.sonae.front)]

    @cached_property
    def in_melee(self) -> bool:
        return self.board.mapped and bool(ground.touching(self.board, self.sonae))

    def usual_move(self, facing: float | None = None) -> Spot | None:
        """Moves towards the nearest enemy, or out of a melee straight away from him."""
        here = self.sonae.spot
        enemies = [enemy.spot for enemy in self.board.enemies(self.sonae) if enemy.spot]
        if not (here and enemies):
            return None
        foe = min(enemies, key=lambda spot: math.dist(here.centre, spot.centre))
        aim = (2.5 * here.x - 1.5 * foe.x, 2.5 * here.y - 1.5 * foe.y) if self.in_melee else foe.centre
        return ground.snap(self.board, self.sonae, aim, facing)

    def at(self, spot: Spot) -> "Prospect":
        """Returns what the sonae could do after a move to that spot."""
        after = self.board.with_sonae(
            self.sonae.id, spot=spot, disengaged=self.sonae.disengaged or self.in_melee
        )
        return Prospect(after, after.sonae[self.sonae.id])

    def why_not(self, enemy: Sonae) -> str:
        reasons = (attacks.why_not(self.board, self.sonae, kind, enemy) for kind in KINDS)
        return " ".join(dict.fromkeys(str(reason) for reason in reasons if reason))
