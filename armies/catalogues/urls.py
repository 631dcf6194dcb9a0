from django.urls import path

from armies.catalogues.views import editor, moving, reading

urlpatterns = [
    path("armies/catalogues/", reading.index, name="catalogues"),
    path("armies/catalogues/shared/<slug:key>/", reading.shared, name="shared_catalogue"),
    path("armies/catalogues/versions/<slug:id>/", reading.version, name="catalogue_version"),
    path("armies/catalogues/<slug:id>/", reading.kept, name="catalogue"),
    path("armies/catalogues/<slug:id>/prices/", editor.prices, name="catalogue_prices"),
    path("armies/catalogues/<slug:id>/new-unit/", editor.unit, name="catalogue_new_unit"),
    path("armies/catalogues/<slug:id>/units/<slug:unit>/", editor.unit, name="catalogue_unit"),
    path("armies/catalogues/<slug:id>/share/", editor.share, name="catalogue_share"),
    path("armies/catalogues/<slug:id>/delete/", editor.delete, name="catalogue_delete"),
    path("armies/<slug:id>/catalogue/", moving.list_catalogue, name="list_catalogue"),
]
