from django.urls import include, path

from core.engine.game_type import game_types
from core.engine.routes import urls_of
from core.limits import responses
from sengoku import errors, pages
from sengoku.personal import views as personal

handler400 = errors.bad_request
handler429 = responses.too_many_tries
handler500 = errors.server_error

urlpatterns = [
    path("", pages.home, name="home"),
    path("healthz", pages.health, name="health"),
    path("favicon.ico", pages.favicon, name="favicon"),
    path("rules/", pages.rules, name="rules"),
    path("credits/", pages.credits, name="credits"),
    path("", include("core.accounts.urls")),
    # With a suffix, the service worker knows it for a download.
    path("you/everything.zip", personal.download, name="download_data"),
    path("you/delete/", personal.delete, name="delete_player"),
    path("", include("core.notices.urls")),
    path("", include("core.offline.urls")),
    path("", include("core.engine.urls")),
    path("", include("armies.urls")),
    path("", include("clubs.urls")),
    path("", include("clubs.stories.urls")),
    *map(urls_of, game_types()),
]
