"""Who leads each house. Nothing is stored: a daimyo is known by how many of his house died before him."""

import tomllib
import zlib
from collections import Counter
from importlib import resources

from armies.formats.names import plain
from core.engine.models import Game
from core.text.messages import Message

NAMES = tomllib.loads(resources.files(__package__).joinpath("daimyo.toml").read_text("utf-8"))
LINES: dict[str, list[str]] = {plain(house): line for house, line in NAMES["houses"].items()}
# The kinds of log line that tell of a leader's death. The first release's lines have them too.
DEATHS = ("heir", "no-heir")


def daimyo(house: str, deaths: int) -> Message | str:
    line, spare = LINES.get(plain(house), []), NAMES["made-up"]
    given = line[deaths] if deaths < len(line) else spare[(zlib.crc32(house.encode()) + deaths) % len(spare)]
    return given if " " in given else Message("gazette.daimyo", house=house, given=given)


def deaths_before(game: Game, serial: int) -> Counter[int]:
    """How many leaders each side had lost when that turn began."""
    lines = game.log.filter(kind__in=DEATHS, chapter__lt=serial)
    return Counter(side for side in lines.values_list("side", flat=True) if side is not None)
