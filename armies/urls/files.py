from django.urls import path

from armies.views import exporting, importing

urlpatterns = [
    path("armies/import/", importing.import_list, name="import"),
    path("armies/<slug:id>/export/", exporting.exports, name="exports"),
    path("armies/<slug:id>/export.json", exporting.export, name="export"),
    path("api/v1/army.schema.json", exporting.schema, name="schema"),
]
