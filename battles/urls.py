from django.urls import include, path

from battles.companion.views import game

app_name = "battles"
urlpatterns = [
    path("", include("battles.companion.urls")),
    path("", include("battles.honour.urls")),
    path("battles/watch/<slug:key>/", game.watch, name="watch"),
    path("battles/<slug:id>/", game.game, name="game"),
]
