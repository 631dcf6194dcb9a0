from django.urls import path

from battles.banzai import views

app_name = "banzai"
urlpatterns = [
    path("banzai/", views.index, name="index"),
    path("banzai/aids/", views.aids, name="aids"),
    path("banzai/shared/<slug:key>/", views.shared, name="shared"),
    path("banzai/<slug:id>/", views.setup, name="setup"),
    path("banzai/<slug:id>/cards/", views.cards, name="cards"),
    path("banzai/<slug:id>/delete/", views.delete, name="delete"),
]
