"""Cities held, turn by turn. Each clan has a strip of its own, so none needs a colour to be found."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.drawing.crests import Crest, crests_of
from campaigns.rules.map import Map
from campaigns.rules.times import TURNS_A_YEAR


@dataclass(frozen=True)
class Strip:
    crest: Crest
    steps: str  # A path: one unit across for each turn, and one up for each city.
    held: list[int]  # After each turn.


@dataclass(frozen=True)
class Chart:
    turns: int
    most: int
    strips: list[Strip]
    years: list[tuple[int, int, str]]  # Each year that is marked, its first turn, and how far across that is.


def cities_held(map: Map, history: Sequence[Mapping[str, int | None]]) -> Chart:
    """Charts a `history` of the cities' owners after each turn, from the muster on."""
    counts = [Counter(owners.values()) for owners in history]
    strips = []
    for side, crest in enumerate(crests_of(map.houses)):
        if any(held := [count[side] for count in counts]):
            changes = "".join(f"H{n}V{-held[n]}" for n in range(1, len(held)) if held[n] != held[n - 1])
            strips.append(Strip(crest, f"M0 {-held[0]}{changes}H{len(held)}", held))
    most = max((max(strip.held) for strip in strips), default=1)
    turns = max(len(history), TURNS_A_YEAR + 1)
    years = (turns - 2) // TURNS_A_YEAR + 1
    every = next(step for step in (1, 2, 5, 10, 20, years) if years <= step * 6)
    starts = {year: (year - 1) * TURNS_A_YEAR + 1 for year in sorted({1, *range(every, years + 1, every)})}
    return Chart(turns, most, strips, [(year, n, f"{n / turns:.2%}") for year, n in starts.items()])
