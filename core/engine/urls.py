from django.urls import path

from core.engine.views import dice

app_name = "engine"
urlpatterns = [
    path("dice/<slug:key>/", dice.check, name="check"),
    path("dice/<slug:key>/export/", dice.export, name="export"),
    path("dice/<slug:id>/seed/", dice.add_seed, name="seed"),
    path("games/<slug:id>/arrived/", dice.arrived, name="arrived"),
]
