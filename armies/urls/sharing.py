from django.urls import path

from armies.views import sharing

urlpatterns = [
    path("armies/<slug:id>/print/", sharing.print_list, name="print"),
    path("armies/<slug:id>/share/", sharing.share, name="share"),
    path("lists/<slug:key>/", sharing.shared, name="shared"),
    path("lists/<slug:key>/copy/", sharing.take_copy, name="shared_copy"),
]
