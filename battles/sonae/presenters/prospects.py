"""What one sonae could do from where it stands."""

import math
from dataclasses import dataclass

from django.utils.functional import cached_property

from battles.sonae.rules import attacks, bases, ground, odds
from battles.sonae.rules.state import FACES, Bases, Board, Kind, Sonae, Spot
from core.text.messages import Message, listed

KINDS: tuple[Kind, ...] = ("assault", "shoot")


@dataclass(frozen=True)
class Prospect:
    board: Board
    sonae: Sonae

    @cached_property
    def openings(self) -> list[attacks.Attack]:
        """The attacks that the sonae could make, with the likeliest first."""
        return sorted(attacks.attacks(self.board, self.sonae), key=lambda attack: -attack.chance)

    def phrase(self, attack: attacks.Attack) -> Message:
        target, face = self.board.sonae[attack.target].lord, Message(f"sonae.face.{attack.face}")
        if attack.face == "front":
            return Message(f"sonae.opening.{attack.kind}", target=target)
        return Message(f"sonae.opening-from.{attack.kind}", target=target, face=face)

    @property
    def by_target(self) -> list[tuple[Sonae, list[attacks.Attack]]]:
        """Groups the attacks by enemy, for a battle with no map."""
        ordered = sorted(self.openings, key=lambda o: (o.kind, FACES.index(o.face)))
        grouped = [(e, [o for o in ordered if o.target == e.id]) for e in self.board.enemies(self.sonae)]
        return [(enemy, openings) for enemy, openings in grouped if openings]

    @property
    def best(self) -> str:
        """The three likeliest attacks and their chances, as a list."""
        best = (
            Message("sonae.chance", attack=self.phrase(o), odds=float(o.chance)) for o in self.openings[:3]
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
