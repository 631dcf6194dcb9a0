"""What mail and Discord have in common."""

from datetime import timedelta

from django.conf import settings

LONGEST_BACK_OFF = timedelta(hours=1)


def back_off(failures: int) -> timedelta:
    return min(timedelta(seconds=30 << min(failures - 1, 10)), LONGEST_BACK_OFF)


def link(origin: str, path: str) -> str:
    """Return a full URL. If the host has named no address, use the one at which notices were asked for."""
    return str(settings.PUBLIC_URL or settings.LAN_URL or origin) + path


def one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())
