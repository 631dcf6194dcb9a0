from django.urls import path

from clubs.stories import views

app_name = "stories"
urlpatterns = [
    path("photos/<slug:id>.webp", views.photo, {"size": "full"}, name="photo"),
    path("photos/<slug:id>/small.webp", views.photo, {"size": "small"}, name="small_photo"),
    path("stories/<slug:id>/remove/", views.remove, name="remove"),
]
