from django.urls import include, path

from armies.views import api, builder, lists

app_name = "armies"
urlpatterns = [
    path("", include("armies.urls.files")),
    path("", include("armies.urls.filling")),
    path("", include("armies.urls.sharing")),
    path("", include("armies.clubs.urls")),
    path("armies/", lists.index, name="index"),
    path("armies/new/", lists.new, name="new"),
    path("armies/starters/<slug:name>/", lists.starter, name="starter"),
    path("armies/<slug:id>/", builder.builder, name="edit"),
    path("armies/<slug:id>/copy/", lists.copy, name="copy"),
    path("armies/<slug:id>/delete/", lists.delete, name="delete"),
    path("api/v1/validate", api.validate, name="validate"),
]
