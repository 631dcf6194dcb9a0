from django.urls import include, path

from core.limits import refusals
from sengoku import faults, pages

handler400 = faults.bad_request
handler429 = refusals.too_many_tries
handler500 = faults.server_error

urlpatterns = [
    path("", pages.home, name="home"),
    path("healthz", pages.health, name="health"),
    path("favicon.ico", pages.favicon, name="favicon"),
    path("rules/", pages.rules, name="rules"),
    path("credits/", pages.credits, name="credits"),
    path("", include("core.accounts.urls")),
    path("", include("sengoku.personal.urls")),
    path("", include("core.notices.urls")),
    path("", include("core.offline.urls")),
    path("", include("core.engine.urls")),
    path("", include("armies.urls")),
    path("", include("pregame.urls")),
    path("", include("battles.urls")),
    path("", include("battles.sonae.urls")),
    path("", include("battles.banzai.urls")),
    path("", include("campaigns.urls")),
]
