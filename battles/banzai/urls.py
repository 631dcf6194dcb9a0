from django.urls import path

from battles.banzai import views
from battles.banzai.game_type import BANZAI_TYPE
from core.engine.routes import page_routes, routes

app_name = "banzai"
urlpatterns = [
    path("banzai/aids/", views.aids, name="aids"),
    *routes(BANZAI_TYPE),
    *page_routes(BANZAI_TYPE, "cards/", views.CardsView, "cards", spectators=False),
    path("banzai/<slug:id>/delete/", views.delete, name="delete"),
]
