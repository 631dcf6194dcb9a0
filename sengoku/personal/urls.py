from django.urls import path

from sengoku.personal import views

urlpatterns = [
    # With a suffix, the service worker knows it for a download.
    path("you/everything.zip", views.download, name="download_data"),
    path("you/delete/", views.delete, name="delete_player"),
]
