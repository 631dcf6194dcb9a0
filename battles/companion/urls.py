from django.urls import path

from battles.companion.views import entry, report

urlpatterns = [
    path("battles/", entry.index, name="index"),
    path("battles/new/", entry.new, name="new"),
    path("battles/join/<slug:key>/", entry.invitation, name="invitation"),
    path("battles/watch/<slug:key>/report/", report.watch_report, name="watch_report"),
    path("battles/<slug:id>/report/", report.report, name="report"),
    path("battles/<slug:id>/rematch/", entry.rematch, name="rematch"),
    path("pregames/<slug:id>/battle/", entry.from_pregame, name="from_pregame"),
]
