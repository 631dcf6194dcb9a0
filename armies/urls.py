from django.urls import path

from armies.catalogues.views import editor, moving, reading
from armies.rules.amendments import KINDS
from armies.views import (
    api,
    builder,
    collection,
    exporting,
    filling,
    importing,
    lists,
    matchups,
    mustering,
    sharing,
    versions,
)

app_name = "armies"
urlpatterns = [
    path("armies/catalogues/", reading.index, name="catalogues"),
    path("armies/catalogues/shared/<slug:key>/", reading.shared, name="shared_catalogue"),
    path("armies/catalogues/versions/<slug:id>/", reading.version, name="catalogue_version"),
    path("armies/catalogues/<slug:id>/", reading.kept, name="catalogue"),
    path("armies/catalogues/<slug:id>/prices/", editor.prices, name="catalogue_prices"),
    path("armies/catalogues/<slug:id>/figures/", editor.figures, name="catalogue_figures"),
    path("armies/catalogues/<slug:id>/remove/", editor.remove, name="catalogue_remove"),
    *(
        path(f"armies/catalogues/<slug:id>/{route}/", editor.entry, {"kind": kind}, f"catalogue_{name}")
        for kind in KINDS
        for route, name in ((f"new-{kind}", f"new_{kind}"), (f"{kind}s/<slug:entry>", kind))
    ),
    path("armies/catalogues/<slug:id>/share/", editor.share, name="catalogue_share"),
    path("armies/catalogues/<slug:id>/delete/", editor.delete, name="catalogue_delete"),
    path("armies/<slug:id>/catalogue/", moving.list_catalogue, name="list_catalogue"),
    path("armies/", lists.index, name="index"),
    path("armies/new/", lists.new, name="new"),
    path("armies/deleted/", lists.deleted, name="deleted"),
    path("armies/starters/<slug:name>/", lists.starter, name="starter"),
    path("armies/import/", importing.import_list, name="import"),
    path("armies/collection/", collection.collection, name="collection"),
    path("armies/collection/army/", mustering.muster, name="muster"),
    path("armies/<slug:id>/", builder.builder, name="edit"),
    path("armies/<slug:id>/copy/", lists.copy, name="copy"),
    path("armies/<slug:id>/delete/", lists.delete, name="delete"),
    path("armies/<slug:id>/bring-back/", lists.bring_back, name="bring_back"),
    path("armies/<slug:id>/erase/", lists.erase, name="erase"),
    path("armies/<slug:id>/versions/", versions.versions, name="versions"),
    path("armies/<slug:id>/versions/<int:number>/", versions.version, name="version"),
    path("armies/<slug:id>/export/", exporting.exports, name="exports"),
    path("armies/<slug:id>/export.json", exporting.export, name="export"),
    path("armies/<slug:id>/fill/", filling.fill_points, name="fill"),
    path("armies/<slug:id>/match-ups/<slug:unit>/", matchups.matchups, name="matchups"),
    path("armies/<slug:id>/print/", sharing.print_list, name="print"),
    path("armies/<slug:id>/share/", sharing.share, name="share"),
    path("lists/<slug:key>/", sharing.shared, name="shared"),
    path("lists/<slug:key>/copy/", sharing.take_copy, name="shared_copy"),
    path("api/v1/validate", api.validate, name="validate"),
    path("api/v1/army.schema.json", exporting.schema, name="schema"),
]
