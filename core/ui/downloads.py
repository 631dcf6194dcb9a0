"""Answers that a browser saves as a file."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(
    content: bytes, name: str, suffix: str = "json", media_type: str = "application/json"
) -> HttpResponse:
    # Only letters and digits of the name, after a prefix that keeps it from being one that Windows reserves.
    stem = "-".join(["sengoku", *re.findall(r"[^\W_]+", name[:60].lower())])
    headers = {"Content-Disposition": content_disposition_header(True, f"{stem}.{suffix}")}
    return HttpResponse(content, content_type=media_type, headers=headers)
