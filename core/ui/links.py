"""Addresses that are given to other people."""

import ipaddress
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def this_machine_only(self) -> bool:
        return is_loopback(urlsplit(self.url).hostname or "")


def link_to(request: HttpRequest, path: str) -> Link:
    """The address of a page as another device would best reach it."""
    if settings.PUBLIC_URL:
        return Link(settings.PUBLIC_URL + path)
    seen = Link(request.build_absolute_uri(path))
    return Link(settings.LAN_URL + path) if seen.this_machine_only and settings.LAN_URL else seen


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
