import hashlib

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from sengoku.accounts.access import open_to_all
from sengoku.offline.device import clear_copies

PAPER = "#f5efe2"
ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable"))


@open_to_all
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("home")
    app = {
        "id": home,
        "name": "Sengoku",
        "short_name": "Sengoku",
        "description": "Samurai army lists, pregames and campaigns.",
        "lang": "en",
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [
            {
                "src": static(f"offline/{name}.png"),
                "sizes": f"{side}x{side}",
                "type": "image/png",
                "purpose": use,
            }
            for name, side, use in ICONS
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@open_to_all
@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only the addresses below its own, so this stub at the root loads the real one."""
    # A browser installs a worker afresh when its bytes change, and so fetches a new release's offline page.
    release = hashlib.sha256(render_to_string("offline/shelf.html").encode()).hexdigest()[:16]
    script = (
        f'// {release}\nimportScripts("{static("offline/store.js")}", "{static("offline/worker.js")}");\n'
    )
    return HttpResponse(script, content_type="text/javascript")


@open_to_all
@require_safe
def shelf(request: HttpRequest) -> HttpResponse:
    """The same for everyone: its script lists what the device keeps."""
    return render(request, "offline/shelf.html")


@open_to_all
@require_POST
def clear(request: HttpRequest) -> HttpResponse:
    """For a browser whose scripts have failed. Any other asks its worker."""
    messages.success(request, "This browser was told to clear its offline copies.")
    response = redirect("you")
    clear_copies(request, response)
    return response
