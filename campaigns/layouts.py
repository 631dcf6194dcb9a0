"""Keeps the layout of a club's own map, so that it is worked out once, when the map is uploaded."""

from functools import lru_cache

from pydantic import TypeAdapter

from campaigns.drawing.layout import Layout, lay_out
from campaigns.models import MapLayout
from campaigns.rules.map import Map, japan

LAYOUT = TypeAdapter(Layout)


def store_layout(campaign_id: str, map: Map) -> None:
    if map != japan():
        content = LAYOUT.dump_python(lay_out(map), mode="json")
        MapLayout.objects.get_or_create(campaign_id=campaign_id, defaults={"content": content})


def layout_of(campaign_id: str, map: Map) -> Layout:
    return lay_out(japan()) if map == japan() else _stored_layout(campaign_id, map)


@lru_cache(maxsize=32)
def _stored_layout(campaign_id: str, map: Map) -> Layout:
    stored = MapLayout.objects.filter(campaign=campaign_id)
    if not stored.exists():  # The first release kept none.
        store_layout(campaign_id, map)
    return LAYOUT.validate_python(stored.get().content)
