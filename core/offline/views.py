import hashlib

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from core.accounts.access import open_to_all
from core.accounts.identity import find_player
from core.offline.device import clearing_url
from core.offline.forms import LinkForm

PAPER = "#f5efe2"
ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable"))


@open_to_all
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("home")
    described = {
        "id": home,
        "name": "Sengoku",
        "short_name": "Sengoku",
        "description": _("Samurai army lists, pregames and campaigns."),
        "lang": get_language(),
        "start_url": reverse("offline:app", query={"start": 1}),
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
    return JsonResponse(described, content_type="application/manifest+json")


@open_to_all
@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only the addresses below its own, so this stub at the root loads the real one."""
    # A browser installs a worker afresh when its bytes change, and so fetches a new release's offline page.
    release = hashlib.sha256(render_to_string("offline/index.html").encode()).hexdigest()[:16]
    script = (
        f'// {release}\nimportScripts("{static("offline/store.js")}", "{static("offline/worker.js")}");\n'
    )
    return HttpResponse(script, content_type="text/javascript")


@open_to_all
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    """Show the page whose script lists the device's copies. It is the same for everyone."""
    return render(request, "offline/index.html")


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
def app(request: HttpRequest) -> HttpResponse:
    """Open a pasted link. An iPhone's home-screen app has cookies of its own, and no address bar."""
    form = LinkForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return HttpResponseRedirect(form.cleaned_data["link"])
    if "start" in request.GET and not form.is_bound and find_player(request):
        return redirect("home")
    return render(request, "offline/app.html", {"form": form}, status=422 if form.errors else 200)


@open_to_all
@require_http_methods(["GET", "HEAD", "POST"])
def clear(request: HttpRequest) -> HttpResponse:
    """The worker acts on seeing the GET. The post is for a page whose scripts have failed."""
    if request.method == "POST":
        messages.success(request, _("This browser was told to clear its offline copies."))
        return redirect(clearing_url(reverse("you")))
    onward = request.GET.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(onward, request.get_host())
    return HttpResponseRedirect(onward if is_ours else reverse("home"))
