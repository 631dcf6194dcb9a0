"""A colour and a crest for each clan, no two alike."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.templatetags.static import static

from armies.formats.names import plain
from campaigns.rules.map import House

# The factions' own, as in parts.css.
FACTIONS = {
    "takeda": "#a82222",
    "uesugi": "#26559c",
    "oda": "#96700a",
    "tokugawa": "#35692e",
    "mori": "#7d2a5c",
    "hojo": "#23706f",
    "toyotomi": "#b25613",
    "imagawa": "#5a45a0",
    "shimazu": "#3b4350",
    "ikko-ikki": "#7a4a26",
}
# The other houses of our own maps. Their crests are in campaigns/crests.svg.
HOUSES = {"otomo": "#c23b78", "chosokabe": "#0f7fae", "asakura": "#9440b8", "date": "#5e1620"}
KNOWN = FACTIONS | HOUSES
COLOURS = (
    *FACTIONS.values(),
    *("#c23b78", "#0f7fae", "#66751a", "#1b2a63", "#9440b8"),
    *("#13855a", "#5e1620", "#667085", "#a3604f", "#16402f"),
)
# In campaigns/crests.svg, for any other clan.
SPARE = (
    *("sun", "moon", "fan", "coins", "mountain", "wheel", "tortoise", "waves", "star", "gate"),
    *("arrow", "eye", "plum", "nail", "bars", "drum", "chequer", "swirl", "pine", "cross"),
)


@dataclass(frozen=True)
class Crest:
    clan: str
    colour: str
    file: str
    id: str

    @cached_property
    def href(self) -> str:
        return f"{static(self.file)}#{self.id}"


@lru_cache(maxsize=32)
def crests_of(houses: tuple[House, ...]) -> tuple[Crest, ...]:
    names = [plain(house.name) for house in houses]
    own = {names.index(plain(id)): id for id in KNOWN if plain(id) in names}
    colours = (colour for colour in COLOURS if colour not in map(KNOWN.get, own.values()))
    return tuple(
        Crest(house.name, KNOWN[own[side]], _file_of(own[side]), own[side])
        if side in own
        else Crest(house.name, next(colours), "campaigns/crests.svg", SPARE[side])
        for side, house in enumerate(houses)
    )


def _file_of(id: str) -> str:
    return "armies/crests.svg" if id in FACTIONS else "campaigns/crests.svg"
