from django.urls import path

from core.notices import views

app_name = "notices"
urlpatterns = [path("mail/<slug:key>/", views.subscription, name="subscription")]
