"""A catalogue as a file, `sengoku-catalogue/1`."""

from armies.formats.documents import Document, write_document
from armies.formats.kinds import kind_of
from armies.rules.catalogue import Catalogue


def write_catalogue(catalogue: Catalogue) -> bytes:
    return write_document("catalogue", catalogue.model_dump(mode="json", exclude_defaults=True))


def read_catalogue(data: bytes) -> Catalogue:
    """Reads a catalogue's own file, or the catalogue that a JSON list carries. Raises `Unreadable`."""
    document = Document(data, "catalogue")
    carried = kind_of(document.parsed) == "army" and document.parsed.get("catalogue")
    return document.read(Catalogue, "catalogue" if carried else "")
