from django.urls import path

from pregame.views import image

urlpatterns = [
    path("pregames/watch/<slug:key>/table/", image.watch_table, name="watch_table"),
    path("pregames/watch/<slug:key>/table.svg", image.watch_table, {"as_file": True}, name="watch_table_svg"),
    path("pregames/<slug:id>/table/", image.table, name="table"),
    path("pregames/<slug:id>/table.svg", image.table, {"as_file": True}, name="table_svg"),
]
