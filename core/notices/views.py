from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from core.accounts.access import open_to_all
from core.notices import subscriptions
from core.notices.models import Subscription
from core.notices.topics import kind_of


# The key in the path is the proof, and a mail program's one-click unsubscribe has no token to send.
@open_to_all
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def subscription(request: HttpRequest, key: str) -> HttpResponse:
    """Show the page that each mail links to. Reading it changes nothing, since scanners open every link."""
    matching = Subscription.objects.filter(key=key)
    found = matching.first()
    if found and request.POST.get("do") == "confirm":
        subscriptions.confirm(found)
    elif found and (request.POST.get("do") == "stop" or "List-Unsubscribe" in request.POST):
        subscriptions.unsubscribe(found.topic, found.player)
    context = {"subscription": matching.first(), "kind": kind_of(found.topic if found else "")}
    return render(request, "notices/subscription.html", context, status=200 if found else 404)
