"""How a format that cannot carry a club's catalogue names it, so that no other is taken for it."""

import hashlib
import re
from collections.abc import Iterable

from armies.formats.list_file import quoted
from armies.formats.names import plain
from armies.rules.catalogue import Catalogue, standard_catalogue
from core.engine.game import Refused


def naming(catalogue: Catalogue) -> str:
    """Two catalogues may share a name and a version, so a mark of the content follows."""
    return f"{catalogue.name} (version {catalogue.version}, {_mark(catalogue)})"


def named(line: str, held: Iterable[Catalogue]) -> Catalogue:
    found = re.fullmatch(
        r"(.*?),? ?\(?\bv(?:ersion)? ?(\d{1,5})(?:, ?([0-9a-f]{8}))?\)?", line, re.IGNORECASE
    )
    name, version, mark = found.groups() if found else (line, None, None)
    fitting = {
        _mark(each): each
        for each in (standard_catalogue(), *held)
        if mark or (plain(each.name) == plain(name) and int(version or each.version) == each.version)
    }
    if mark and mark.lower() in fitting:
        return fitting[mark.lower()]
    if not mark and len(fitting) == 1:
        return fitting.popitem()[1]
    raise Refused(
        f"This list is priced by the catalogue {quoted(name)}{f', version {version}' if version else ''}, "
        "which only JSON carries. Import the list as JSON, or first start a list from that catalogue's link."
    )


def _mark(catalogue: Catalogue) -> str:
    return hashlib.sha256(catalogue.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:8]
