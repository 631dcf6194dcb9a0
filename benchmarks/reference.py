"""The yardstick: a minimal signed-in view, with three queries and a template of 40 rows.

The session and the player are two of the three. It is the first route, so it is the quickest to find.
"""

from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from core.accounts.identity import current_player
from core.accounts.models import Player
from sengoku import urls

ROWS = 40
PATH = "/reference/"
PAGE = engines["django"].from_string(
    """<!doctype html><html lang="en"><title>Reference</title><h1>{{ player }}</h1><table>
    {% for row in rows %}
      <tr><td>{{ row.pk }}</td><td>{{ row.name }}</td><td>{{ row }}</td>
      <td>{% if row.is_guest %}Guest{% else %}Account{% endif %}</td></tr>
    {% endfor %}</table></html>"""
)


def reference(request: HttpRequest) -> HttpResponse:
    context = {"player": current_player(request), "rows": Player.objects.order_by("pk")[:ROWS]}
    return HttpResponse(PAGE.render(context, request))


def furnish() -> None:
    Player.objects.bulk_create(Player(name=f"Player {number}") for number in range(ROWS))


urlpatterns = [path(PATH[1:], reference), *urls.urlpatterns]
