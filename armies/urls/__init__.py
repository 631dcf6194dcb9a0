from django.urls import include, path

from armies.views import api, builder, deleting, lists, versions

app_name = "armies"
urlpatterns = [
    path("", include("armies.urls.files")),
    path("", include("armies.urls.filling")),
    path("", include("armies.urls.sharing")),
    path("", include("armies.clubs.urls")),
    path("armies/", lists.index, name="index"),
    path("armies/new/", lists.new, name="new"),
    path("armies/deleted/", deleting.deleted, name="deleted"),
    path("armies/starters/<slug:name>/", lists.starter, name="starter"),
    path("armies/<slug:id>/", builder.builder, name="edit"),
    path("armies/<slug:id>/copy/", lists.copy, name="copy"),
    path("armies/<slug:id>/delete/", deleting.delete, name="delete"),
    path("armies/<slug:id>/bring-back/", deleting.bring_back, name="bring_back"),
    path("armies/<slug:id>/erase/", deleting.erase, name="erase"),
    path("armies/<slug:id>/versions/", versions.versions, name="versions"),
    path("armies/<slug:id>/versions/<int:number>/", versions.version, name="version"),
    path("api/v1/validate", api.validate, name="validate"),
]
