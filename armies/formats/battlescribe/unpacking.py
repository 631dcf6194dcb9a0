"""Telling a roster by its first bytes, and getting its XML out of a zip."""

import io
import re
import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from armies.formats.decoding import text_of
from armies.formats.list_file import Unreadable

# The apps repeat each unit's profile and rules, so a roster is many times as large as its list.
LARGEST_ROSTER = 8 * 2**20
MOST_MEMBERS = 100
TOO_LARGE = "list.roster.too-large"

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
# A typed list may have a title such as "<b>Takeda</b>", so a bracket alone does not decide.
_XML = re.compile(
    rb"(?s)(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)*\s*"
    rb"<(?:\?xml\s|!DOCTYPE\s|!--.*-->\s*<|(?:\w+:)?(?:roster|catalogue|gameSystem)(?:\s|/>|>\s*<))"
)
_ROSTER = re.compile(rb"<(?:\w+:)?roster[\s/>]")
_DATA = re.compile(rb"<(?:\w+:)?(?:catalogue|gameSystem)\s")
_JSON = re.compile(rb'[^{\w]*\{\s*"(?:roster|catalogue|gameSystem)"\s*:\s*\{')
_HEAD = 4096


def _head(data: bytes | str) -> bytes:
    """The start of a file, less the nulls of UTF-16."""
    start = data[:_HEAD]
    return (start.encode(errors="replace") if isinstance(start, str) else start).replace(b"\0", b"")


def is_roster(data: bytes | str) -> bool:
    """Whether a file is a zip or XML, and so a roster if it is any list at all."""
    return (isinstance(data, bytes) and data.startswith(_ZIP)) or bool(_XML.match(_head(data)))


def holds_roster(data: bytes) -> bool:
    """Whether a zip or XML really has a roster in it, and is not a spreadsheet or a web page."""
    try:
        return is_roster(data) and bool(_ROSTER.search(_head(unpack(data))))
    except Unreadable:
        return False


def is_new_recruits_json(data: bytes | str) -> bool:
    head = _head(data)
    return bool(_JSON.match(head) and re.search(rb'"(?:typeId|gameSystemId|battleScribeVersion)"\s*:', head))


def unpack(data: bytes | str) -> str:
    """The XML of a `.ros` or a `.rosz`."""
    if len(data) > LARGEST_ROSTER:
        raise Unreadable(TOO_LARGE)
    if isinstance(data, bytes):
        data = text_of(_unzipped(data) if data.startswith(_ZIP) else data)
    return data.lstrip("\ufeff \t\r\n").removesuffix("\x1a")


def pack(xml: str) -> bytes:
    """A zip that `unpack` opens. The same XML always gives the same bytes."""
    with ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(ZipInfo("roster.ros"), xml, ZIP_DEFLATED)
    return data.getvalue()


def _unzipped(data: bytes) -> bytes:
    # Each member's entry begins so. Counting them is far quicker than having the library list them.
    if data.count(b"PK\x01\x02") > MOST_MEMBERS:
        raise Unreadable("list.roster.too-many-members", most=MOST_MEMBERS)
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            member = _member(archive)
            if member.file_size > LARGEST_ROSTER:
                raise Unreadable(TOO_LARGE)
            return _read(archive, member, LARGEST_ROSTER)
    except Unreadable:
        raise
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError):
        raise Unreadable("list.roster.damaged-zip") from None


def _member(archive: ZipFile) -> ZipInfo:
    """Finds the roster by its content, since it may have any name, and macOS adds files of its own."""
    heads = [(each, _head(_read(archive, each, _HEAD))) for each in archive.infolist()]
    xml = [(each, head) for each, head in heads if _XML.match(head)]
    rosters = [each for each, head in xml if _ROSTER.search(head)]
    if len(rosters) > 1:
        raise Unreadable("list.roster.several", number=len(rosters))
    # A data file, or one with a DOCTYPE, goes on to the parser, which says what it is.
    for member in rosters or [each for each, head in xml if _DATA.search(head) or b"<!DOCTYPE" in head]:
        return member
    is_document = {"[Content_Types].xml", "mimetype"} & {*archive.namelist()}
    raise Unreadable("list.not-text" if is_document else "list.roster.none-in-zip")


def _read(archive: ZipFile, member: ZipInfo, most: int) -> bytes:
    """Inflates at most `most` bytes, whatever the zip claims. One that understates fails its checksum."""
    if member.flag_bits & 1:
        raise Unreadable("list.roster.encrypted")
    # The library puts no bound on what the other methods give at one time.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unreadable("list.roster.zip-method")
    with archive.open(member) as opened:
        return opened.read(most)
