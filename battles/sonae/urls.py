from django.urls import path

from battles.sonae import views
from battles.sonae.game_type import SONAE_TYPE
from core.engine.routes import routes

app_name = "sonae"
urlpatterns = [*routes(SONAE_TYPE), path("sonae/<slug:id>/preview/", views.preview, name="preview")]
