from django.urls import path

from armies.views import lists

urlpatterns = [
    path("armies/import/", lists.import_list, name="import"),
    path("armies/<slug:id>/export.json", lists.export, name="export"),
]
