from django.urls import path

from core.offline import views

app_name = "offline"
urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.worker, name="worker"),
    path("app/", views.app, name="app"),
    path("offline/", views.index, name="index"),
    path("offline/clear/", views.clear, name="clear"),
]
