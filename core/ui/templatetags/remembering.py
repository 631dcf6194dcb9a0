"""`{% remember a b=c.d %}...{% endremember %}` draws its contents once for each set of values.

The contents see those values and nothing else. So a remembered part cannot go stale, nor show one player
what was drawn for another, unless they gave the same values.
"""

import hashlib
import io
import pickle
import threading
from functools import cache
from typing import Any

from cachetools import LRUCache
from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.safestring import SafeString

CHARACTERS_KEPT = 8_000_000
# Users' text is escaped, so it can hold neither of these.
TOKEN = SafeString("<csrf>")
HELD = "<template data-held="

register = template.Library()
_drawn: LRUCache[str, str] = LRUCache(CHARACTERS_KEPT, getsizeof=len)
_lock = threading.Lock()


@register.tag
def remember(parser: Parser, token: Token) -> template.Node:
    """Inside, `stamp` names the values. As `data-keep` on the outermost element, it spares the browser too.

    A page that says which stamps it shows, and whose view gives them as `held_stamps`, gets a stub for each.
    """
    words = [word.partition("=") for word in token.split_contents()[1:]]
    values = {name: parser.compile_filter(source or name) for name, _, source in words}
    contents = parser.parse(("endremember",))
    parser.delete_first_token()
    return Remembered(
        values, contents, f"{parser.origin}:{token.lineno}:{token.contents}:{len(parser.tokens)}"
    )


class Remembered(template.Node):
    def __init__(self, values: dict[str, FilterExpression], contents: NodeList, place: str) -> None:
        self.values, self.nodelist, self.place = values, contents, place

    def render(self, context: template.Context) -> SafeString:
        values = {name: source.resolve(context) for name, source in self.values.items()}
        stamp, held = _stamp(self.place, values), context.get("held_stamps") or ()
        if stamp in held:
            return SafeString(f'{HELD}"{stamp}"></template>')
        with _lock:
            html = _drawn.get(stamp)
        if html is None:
            html = self.nodelist.render(
                context.new(values | {"stamp": stamp, "held_stamps": held, "csrf_token": TOKEN})
            )
            if HELD not in html and len(html) < CHARACTERS_KEPT // 100:
                with _lock:
                    _drawn[stamp] = html
        return SafeString(html.replace(TOKEN, str(context.get("csrf_token"))) if TOKEN in html else html)


class _Stamper(pickle.Pickler):
    """A pickle holds all of a value, or fails. A large one may offer a `fingerprint` instead."""

    def reducer_override(self, value: Any) -> Any:
        if name := _fingerprinted(value.__class__):
            return tuple, ((name, value.fingerprint),)
        return NotImplemented


@cache
def _fingerprinted(kind: type) -> str | None:
    return f"{kind.__module__}.{kind.__qualname__}" if hasattr(kind, "fingerprint") else None


def _stamp(*values: object) -> str:
    stamper = _Stamper(written := io.BytesIO())
    stamper.fast = True  # Equal values must be written alike, whether or not they are one object.
    stamper.dump(values)
    return hashlib.blake2b(written.getvalue(), digest_size=12).hexdigest()
