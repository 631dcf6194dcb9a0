from django.urls import path

from battles.sonae.views import entry, game

app_name = "sonae"
urlpatterns = [
    path("sonae/", entry.index, name="index"),
    path("sonae/new/", entry.new, name="new"),
    path("sonae/join/<slug:key>/", entry.invitation, name="invitation"),
    path("sonae/watch/<slug:key>/", game.watch, name="watch"),
    path("sonae/<slug:id>/", game.game, name="game"),
    path("sonae/<slug:id>/preview/", game.preview, name="preview"),
    path("sonae/<slug:id>/again/", entry.again, name="again"),
]
