"""What is put in the place of good input: in a field, in a request, and in a file."""

import copy
import json
import re
from dataclasses import dataclass
from urllib.parse import quote_from_bytes

from tests.visitors import URLENCODED

NUMBERS = [
    *("0", "1", "2", "3", "7", "99", "-1", "-0", "--1", "+1", "1.5", "1,5", "1_0", "0x10", "1e3", "007"),
    *("32768", "2147483648", str(2**63), str(10**30), str(-(10**30)), "9" * 400, "9" * 5000),
    *("nan", "NaN", "inf", "-inf", "Infinity", "1e308", "-1e308", "1e999", "1e-320"),
    *("٣", "３", "२०", "²", "①", "½", "Ⅷ", "三"),
]
WORDS = [
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "\r\n",
        "a\nb",
        "\t",
        "\x1b[2J",
        "\x7f\x85",
        "\u2028",
        "\u202e",
        "\ufeff",
        "\uffff",
    ),
    *("\ud800", "a\udfffb", "\u0301", "İßǅ", "\ufdfa" * 40, "🏯" * 40, "武田 Ōtomo ?/\\&:#%*", "x" * 121),
    *("<b>x</b>", "'\"`", "{0}{x}", "%s%(x)s", "{{ x }}", "=1+1", "../..", "//[", "[]", "{}", "(", ":", "-"),
    *("None", "null", "true", "on", "none", "draw", "front", "Kyoto", "ronin", "__class__"),
    *("9999-12-31T23:59", "0001-01-01T00:00", "2027-02-30", "24:00", "23:59:59.999999", "12:00+05:00"),
    *("x" * 5000, "x " * 40_000),
]
TEXTS = NUMBERS + WORDS
BAD_UTF8 = [b"\xff", b"\xc3", b"\xc0\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xff\xfea\x00"]
# Python can be told to read a request in any of these. The first three can spell a lone surrogate.
CHARSETS = [
    "utf-7",
    "unicode_escape",
    "utf-16",
    "latin-1",
    "idna",
    "punycode",
    "hex",
    "rot13",
    "undefined",
    "x",
]
LARGEST = 270_000  # Just over what a list or a map may be.
BOUNDARY = b"boundary"
MULTIPART = "multipart/form-data; boundary=boundary"


@dataclass(frozen=True)
class File:
    content: bytes
    name: bytes = b"list.txt"


def spoiled_text(text, rng):
    """Often only one word or number of it, since a button's value may be a verb and what it acts on."""
    parts = re.split(r"([ \n-])", text)
    if len(parts) == 1 or rng.random() < 0.3:
        return rng.choice(NUMBERS if re.fullmatch(r"[\d.]+", text) and rng.random() < 0.7 else TEXTS)
    at = rng.randrange(0, len(parts), 2)
    parts[at] = rng.choice([spoiled_text(parts[at], rng)] * 4 + ["", f"{parts[at]} {parts[at]}"])
    return "".join(parts)


def spoiled_field(pairs, name, offered, rng):
    own = [value for key, value in pairs if key == name] or [""]
    first = own[0]
    if isinstance(first, File):
        values = rng.choice(
            [[File(spoiled_file(first.content, rng))]] * 6
            + [[File(first.content, as_bytes(rng.choice(WORDS)))], [rng.choice(TEXTS)], own * 2, [File(b"")]]
        )
    else:
        text = first if isinstance(first, str) else ""
        values = rng.choice(
            [[spoiled_text(text, rng)]] * 10
            + [[], [""], own * 2, [*own, rng.choice(TEXTS)], [rng.choice(BAD_UTF8)], [File(as_bytes(first))]]
            + [offered, [rng.choice(offered or own)], [rng.choice(pairs)[1] if pairs else ""]]
        )
    return [pair for pair in pairs if pair[0] != name] + [(name, value) for value in values]


def as_bytes(value, charset="utf-8"):
    if isinstance(value, File):
        return value.content
    return value if isinstance(value, bytes) else value.encode(charset, "surrogatepass")


def urlencoded(pairs, charset="utf-8"):
    return "&".join(f"{name}={quote_from_bytes(as_bytes(value, charset))}" for name, value in pairs)


def multipart(pairs, charset="utf-8"):
    parts = [
        b'--%s\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n%s\r\n'
        % (
            BOUNDARY,
            name.encode(),
            b'; filename="%s"' % value.name if isinstance(value, File) else b"",
            as_bytes(value, charset),
        )
        for name, value in pairs
    ]
    return b"".join(parts) + b"--%s--\r\n" % BOUNDARY


def body_of(pairs):
    """With its content type."""
    if any(isinstance(value, File) for _, value in pairs):
        return multipart(pairs), MULTIPART
    return urlencoded(pairs).encode(), URLENCODED


def broken_body(pairs, rng):
    whole = multipart(pairs)
    return rng.choice(
        [
            (whole[: rng.randrange(len(whole))], MULTIPART),
            (spoiled_bytes(whole, rng), MULTIPART),
            (whole.replace(b'"\r\n', b'"\r\nContent-Transfer-Encoding: base64\r\n'), MULTIPART),
            (
                whole.replace(b'"\r\n', b"\"; filename*=%s''%%41\r\n" % rng.choice(CHARSETS).encode(), 1),
                MULTIPART,
            ),
            (multipart(pairs, "utf-7"), MULTIPART + "; charset=utf-7"),
            (whole, content_type(rng)),
            (spoiled_bytes(urlencoded(pairs).encode(), rng), URLENCODED),
            (f"{urlencoded(pairs)[:3000]}&".encode() * 1001, URLENCODED),
        ]
    )


def content_type(rng):
    kind = rng.choice([MULTIPART, MULTIPART, URLENCODED, "multipart/form-data", "application/json", ""])
    charset = rng.choice(CHARSETS)
    more = [f"; charset={charset}", f"; charset*={charset}''%41", "; charset*=utf-8''%00", f"; {header(rng)}"]
    return kind + rng.choice(more)


def header(rng):
    """As a server passes it on: one line of Latin-1."""
    value = as_bytes(
        rng.choice([*TEXTS, *BAD_UTF8, '"a\\000b"', '"\\377"', "http://[", "bytes=9-1", "*/*;q=x"])
    )
    return re.sub(r"[\0\r\n]", "", value[:8000].decode("latin-1"))


def spoiled_file(data, rng):
    for _ in range(rng.choice((1, 1, 1, 2, 4))):
        data = rng.choice((spoiled_bytes, spoiled_structure, spoiled_structure))(data, rng)[:LARGEST]
    return data


def spoiled_bytes(data, rng):
    start = rng.randrange(len(data) + 1)
    end = start + rng.choice((0, 1, 1, 4, 40))
    head, piece, tail = data[:start], data[start:end], data[end:]
    match rng.randrange(9):
        case 0:
            return head
        case 1:
            return head + tail
        case 2:
            return head + piece * rng.choice((2, 3000)) + tail
        case 3:
            return head + as_bytes(rng.choice(TEXTS + BAD_UTF8)) + tail
        case 4:
            return head + rng.choice((b"[", b'{"a":', b"(", b'"', b"\n", b",")) * rng.choice((1, 5000)) + tail
        case 5:
            encoding = rng.choice(("utf-16", "utf-16-be", "utf-32", "utf-8-sig", "cp1252", "shift_jis"))
            return data.decode(errors="replace").encode(encoding, "replace")[: rng.choice((None, -1))]
        case 6:
            return head + rng.choice((b"\0", b"\xff")) * len(piece) + tail
    return head + rng.randbytes(len(piece)) + tail


def spoiled_structure(data, rng):
    """A node of a JSON document, or else a line or a word."""
    try:
        return _spoiled_json(json.loads(data), rng)
    except (ValueError, RecursionError):
        lines = data.split(b"\n")
    at, other = rng.randrange(len(lines)), rng.choice(lines)
    words = re.split(rb"([\s,;:()]+)", lines[at])
    words[rng.randrange(len(words))] = as_bytes(rng.choice(rng.choice((NUMBERS, WORDS))))
    lines[at : at + 1] = rng.choice(
        [[b"".join(words)]] * 4 + [[], [other, lines[at]], [lines[at][:400]] * 600]
    )
    return b"\n".join(lines)


def _spoiled_json(document, rng):
    root = [document]
    places = list(_places(root))
    # By depth first, or nearly every pick would be a leaf.
    depth = rng.choice(sorted({depth for depth, _, _ in places}))
    _, parent, key = rng.choice([place for place in places if place[0] == depth])
    _, elsewhere, other = rng.choice(places)
    match rng.randrange(8):
        case 0 if parent is not root:
            del parent[key]
        case 1 if isinstance(parent, dict):
            parent[rng.choice(TEXTS)] = parent.pop(key)
        case 1 if parent is not root:
            parent += [parent[key]] * rng.choice((1, 1, 30))
        case 2:
            parent[key] = copy.deepcopy(elsewhere[other])
        case 3 | 4:
            parent[key] = rng.choice(TEXTS)
        case 5:
            parent[key] = rng.choice([None, True, [], {}, [parent[key]], [[]], [None], {"": parent[key]}])
        case _:
            parent[key] = "\0number"
    number = rng.choice([each for each in NUMBERS if re.fullmatch(r"-?[0-9][0-9.e-]*|NaN|Infinity", each)])
    return json.dumps(root[0]).replace('"\\u0000number"', number).encode()


def _places(node, depth=0):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield depth, node, key
        yield from _places(node[key], depth + 1)
