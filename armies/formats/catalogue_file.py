"""A catalogue as a file, `sengoku-catalogue/1`."""

from armies.formats.documents import Document, write_document
from armies.formats.kinds import kind_of
from armies.formats.list_file import Unreadable
from armies.formats.writing import check_fits
from armies.rules.army import Army
from armies.rules.catalogue import Catalogue
from core.engine.game import Refused


def write_catalogue(catalogue: Catalogue) -> bytes:
    return write_document("catalogue", catalogue.model_dump(mode="json", exclude_defaults=True))


def read_catalogue(data: bytes) -> Catalogue:
    """Reads a catalogue's own file, or the catalogue that a JSON list carries. Raises `Unreadable`."""
    document = Document(data, "catalogue")
    carried = kind_of(document.parsed) == "army" and document.parsed.get("catalogue")
    catalogue = document.read(Catalogue, "catalogue" if carried else "")
    try:
        check_fits(Army("", catalogue.factions[0].id), catalogue)
    except Refused:
        raise Unreadable("list.file.no-room-for-a-list") from None
    return catalogue
