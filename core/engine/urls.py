from django.urls import path

from core.engine import views

app_name = "engine"
urlpatterns = [
    path("dice/<slug:key>/", views.check, name="check"),
    path("dice/<slug:key>/export/", views.export, name="export"),
    path("dice/<slug:id>/seed/", views.add_seed, name="seed"),
    path("games/<slug:id>/arrived/", views.arrived, name="arrived"),
]
