"""A whole set-up, and what must follow when a part of it is rolled again (R91b)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from battles.banzai.rules import cards, figures, leaders, placing, terrain, troops
from battles.banzai.rules.board import Hex
from battles.banzai.rules.cards import Hand
from battles.banzai.rules.clash import Clash
from battles.banzai.rules.context import TableContext
from battles.banzai.rules.leaders import Post
from battles.banzai.rules.terrain import Terrain
from battles.banzai.rules.troops import Entry, Troops
from core.engine.context import Event

STEPS = ("terrain", "decks", "troops", "placing", "figures", "leaders", "cards")
WITH_TROOPS = ("troops", "placing", "figures", "leaders")
# The steps that are taken afresh for each part.
PARTS = {
    "terrain": ("terrain", "placing"),
    "troops": ("decks", *WITH_TROOPS),
    "figures": ("figures",),
    "leaders": ("leaders",),
    "cards": ("cards",),
    "everything": STEPS,
}


@dataclass(frozen=True)
class SetUp:
    terrain: Terrain
    decks: tuple[str, ...]
    troops: Troops
    # For each unit, its hex and the figures that it has lost.
    stands: tuple[Hex, ...]
    lost: tuple[int, ...]
    posts: tuple[Post, ...]
    hands: tuple[Hand, ...]
    # The rolls that still stand, by step.
    log: dict[str, tuple[Event, ...]]

    @property
    def rolls(self) -> int:
        return sum(len(event.dice) for events in self.log.values() for event in events)

    def hex_of(self, post: Post) -> Hex | None:
        if post.named_hex:
            return leaders.daimyo_hex(post, self.terrain.barred.union(self.stands))
        return None if post.unit is None else self.stands[post.unit]


def roll(
    clash: Clash,
    context: TableContext,
    old: SetUp | None = None,
    steps: Collection[str] = STEPS,
    entries: Sequence[Entry] | None = None,
) -> SetUp:
    """Takes `steps` afresh, and the rest from `old`. With no `entries`, troops are dealt."""
    kept = {step: None if step in steps else old for step in STEPS}

    def muster() -> Troops:
        return troops.deal(context) if entries is None else troops.convert(entries, context)

    ground = was.terrain if (was := kept["terrain"]) else terrain.roll(context)
    decks = was.decks if (was := kept["decks"]) else troops.roll_decks(context)
    army = was.troops if (was := kept["troops"]) else muster()
    stands = was.stands if (was := kept["placing"]) else placing.place(army.units, ground, context)
    lost = was.lost if (was := kept["figures"]) else figures.remove(clash, army.units, context)
    posts = was.posts if (was := kept["leaders"]) else leaders.post_all(clash, army.units, context)
    hands = was.hands if (was := kept["cards"]) else cards.roll(clash, context)
    log = {
        step: was.log[step] if was else tuple(event for event in context.events if event.kind == step)
        for step, was in kept.items()
    }
    return SetUp(ground, decks, army, stands, lost, posts, hands, log)
