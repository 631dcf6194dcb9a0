"""Taking a list away."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from armies.formats import write_json
from sengoku.accounts.identity import current_player


@require_safe
def export(request: HttpRequest, id: str) -> HttpResponse:
    army_list = get_object_or_404(current_player(request).lists, id=id)
    # Only letters and digits of the name, after a prefix that keeps it from being one that Windows reserves.
    name = "-".join(["sengoku", *re.findall(r"[^\W_]+", army_list.army.name[:60].lower())])
    return HttpResponse(
        write_json(army_list.army, army_list.catalogue),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.json")},
    )


exports = export
