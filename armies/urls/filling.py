from django.urls import path

from armies.views import collection, filling

urlpatterns = [
    path("armies/collection/", collection.collection, name="collection"),
    path("armies/<slug:id>/fill/", filling.fill_points, name="fill"),
]
