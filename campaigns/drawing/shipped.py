"""The layouts of the maps that we ship, which scripts/layouts works out beforehand."""

from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from campaigns.drawing.layout import Layout
from campaigns.rules.map import SIZES, Map, japan, japan_for

LAYOUT = TypeAdapter(Layout)
FOLDER = Path(__file__).parent / "layouts"


@cache
def layout_files() -> dict[Map, Path]:
    ours = {japan_for(size): FOLDER / f"japan-{size}.json" for size in SIZES}
    return {japan(): FOLDER / "japan.json"} | ours


def shipped_layout(map: Map) -> Layout | None:
    """None for a club's own map, and for one of ours as an earlier release had it."""
    file = layout_files().get(map)
    return _read(file) if file else None


@cache
def _read(file: Path) -> Layout:
    return LAYOUT.validate_json(file.read_bytes())
