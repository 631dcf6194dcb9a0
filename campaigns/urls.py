from django.urls import path

from campaigns.game_type import CAMPAIGN_TYPE as TYPE
from campaigns.views import lifecycle, notices, pages
from core.engine.routes import page_routes, routes

app_name = "campaigns"
urlpatterns = [
    path("campaigns/japan.json", lifecycle.standard_map, name="japan"),
    path("campaigns/new/estimate/", lifecycle.estimate, name="estimate"),
    path("campaigns/join/<slug:key>/", lifecycle.invitation, name="invitation"),
    *routes(TYPE, pages.MapView),
    *page_routes(TYPE, "clans/", pages.ClansView, "clans"),
    *page_routes(TYPE, "club/", pages.ClubView, "club"),
    *page_routes(TYPE, "club/armies/<int:clan>/", pages.CorrectArmyView, "correct_army", spectators=False),
    *page_routes(TYPE, "battles/<int:serial>-<int:number>/", pages.BattleView, "battle"),
    *page_routes(TYPE, "chronicle/", pages.ChronicleView, "chronicle"),
    *page_routes(TYPE, "chronicle/<int:serial>/", pages.ChronicleView, "turn"),
    *page_routes(TYPE, "poster/", pages.PosterView, "poster"),
    *page_routes(TYPE, "export.json", pages.ExportView, "export"),
    *page_routes(TYPE, "notices/", notices.NoticesView, "notices", spectators=False),
    path("campaigns/<slug:id>/delete/", lifecycle.delete, name="delete"),
    path("campaigns/<slug:id>/battles/<int:serial>-<int:number>/fight/", lifecycle.fight, name="fight"),
    path("watch/campaigns/<slug:key>/calendar.ics", notices.calendar, name="calendar"),
]
