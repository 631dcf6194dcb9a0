"""Speaks to Discord's webhooks."""

import http.client
import json
import math
import re
import secrets
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from importlib import metadata
from typing import Any

from django.utils.encoding import iri_to_uri

from core.notices.delivery import one_line

# Only a webhook's id and token are kept, so a request can go nowhere else.
HOST = "discord.com"
WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/"
    r"(?P<hook>\d{15,22}/[\w-]{20,200})/?(?:\?(?P<thread>thread_id=\d{15,22}))?",
    re.ASCII,
)
USER_ID = re.compile(r"\A[1-9][0-9]{15,18}\Z")
PICTURE = "picture.png"
LONGEST_MESSAGE = 2000
LONGEST_THREAD_NAME = 100
SUPPRESS_EMBEDS = 1 << 2
LONGEST_WAIT = 24 * 3600
# Codes in the body of a refusal.
UNKNOWN_CHANNEL, NEEDS_A_TAG, NEEDS_A_THREAD = 10003, 40067, 220001


@dataclass(frozen=True)
class Answer:
    status: int | None  # None if there was no answer.
    wait: float = 0  # Seconds for which Discord wants no more.
    everywhere: bool = False  # The wait is for every webhook.
    code: object = None  # Why Discord refused.
    channel: str = ""  # The channel or thread that took the post.


def path_of(url: str) -> str | None:
    """Return the path to post to, or None if the URL is not a Discord webhook's."""
    if not (found := WEBHOOK.fullmatch(url)):
        return None
    # The version fixes the unit of `retry_after`. Without `wait`, a message may be lost with no error.
    return f"/api/v10/webhooks/{found['hook']}?wait=true" + (f"&{found['thread']}" if found["thread"] else "")


def escaped(text: str) -> str:
    """Return the text on one line, with no formatting, link or mention left in it."""
    return re.sub(r"[\\*_~`|<>#\[\]():/-]", r"\\\g<0>", one_line(text)).replace("@", "@\N{ZERO WIDTH SPACE}")


def messages(lines: Iterable[str]) -> list[str]:
    """Pack the lines into as few messages as hold them."""
    packed: list[str] = []
    for line in lines:
        if _length(line) > LONGEST_MESSAGE:
            line = line[: LONGEST_MESSAGE // 2 - 1].rstrip("\\") + "…"
        if packed and _length(joined := f"{packed[-1]}\n{line}") <= LONGEST_MESSAGE:
            packed[-1] = joined
        else:
            packed.append(line)
    return packed


def connect() -> http.client.HTTPConnection:
    """Connect with http.client, which follows no redirect."""
    return http.client.HTTPSConnection(HOST, timeout=30)


def execute(
    path: str,
    content: str,
    site: str,
    thread: str = "",
    thread_name: str = "",
    mentions: Sequence[str] = (),
    png: bytes | None = None,
) -> Answer:
    """Post a message. In a forum channel, it either names its `thread` or begins one."""
    allowed = {"parse": [], "users": mentions} if mentions else {"parse": []}
    body: dict[str, Any] = {"content": content, "allowed_mentions": allowed, "flags": SUPPRESS_EMBEDS}
    if thread:
        path += f"&thread_id={thread}"
    elif thread_name:
        body["thread_name"] = one_line(thread_name)[:LONGEST_THREAD_NAME]
    content_type, data = _with_picture(body, png) if png else ("application/json", json.dumps(body).encode())
    headers = {"Content-Type": content_type, "User-Agent": _user_agent(site)}
    try:
        with closing(connect()) as connection:
            connection.request("POST", path, data, headers)
            response = connection.getresponse()
            raw = response.read(1 << 16)
    except (OSError, http.client.HTTPException):
        return Answer(None)
    header = response.headers.get
    wait = _seconds(header("X-RateLimit-Reset-After")) if header("X-RateLimit-Remaining") == "0" else 0
    reply: dict[str, Any] = {}
    with suppress(ValueError, TypeError):
        reply = dict(json.loads(raw))
    if response.status != 429:
        channel = str(reply.get("channel_id"))
        channel = channel if re.fullmatch(r"[0-9]{15,22}", channel) else ""
        return Answer(response.status, wait, code=reply.get("code"), channel=channel)
    wait = max(wait, _seconds(reply.get("retry_after")), _seconds(header("Retry-After")))
    return Answer(429, wait or 60, bool(reply.get("global") or header("X-RateLimit-Global")))


def _with_picture(body: dict[str, Any], png: bytes) -> tuple[str, bytes]:
    """Return a multipart form's type and bytes. The standard library writes none."""
    boundary = secrets.token_hex(16)
    payload = json.dumps(body | {"attachments": [{"id": 0, "filename": PICTURE}]})
    part = f"--{boundary}\r\nContent-Disposition: form-data; name="
    head = (
        f'{part}"payload_json"\r\nContent-Type: application/json\r\n\r\n{payload}\r\n'
        f'{part}"files[0]"; filename="{PICTURE}"\r\nContent-Type: image/png\r\n\r\n'
    )
    return (
        f"multipart/form-data; boundary={boundary}",
        head.encode() + png + f"\r\n--{boundary}--\r\n".encode(),
    )


def _user_agent(site: str) -> str:
    """Return the user agent in the form that Discord asks for, since Cloudflare may block any other."""
    version = "0"
    with suppress(metadata.PackageNotFoundError):
        version = metadata.version("sengoku")
    return f"DiscordBot ({iri_to_uri(site)}, {version}) Sengoku"


def _seconds(given: Any) -> float:
    with suppress(ValueError, TypeError):
        if math.isfinite(seconds := float(given)):
            return min(max(seconds, 0), LONGEST_WAIT)
    return 0


def _length(text: str) -> int:
    """Count UTF-16 units, which is the strictest way."""
    return len(text.encode("utf-16-le")) // 2
