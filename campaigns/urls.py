from django.urls import path

from campaigns.game_type import CAMPAIGN_TYPE as TYPE
from campaigns.views import (
    battle,
    gazette,
    letters,
    lifecycle,
    notices,
    organiser,
    pages,
    report_story,
    seating,
    setup,
    stories,
)
from core.engine.routes import page_routes, routes

app_name = "campaigns"
urlpatterns = [
    path("campaigns/japan.json", lifecycle.standard_map, name="japan"),
    path("campaigns/new/estimate/", setup.estimate, name="estimate"),
    path("campaigns/join/<slug:key>/", lifecycle.invitation, name="invitation"),
    path("campaigns/share/<slug:key>/", seating.share, name="share"),
    *routes(TYPE, pages.MapView),
    *page_routes(TYPE, "clans/", pages.ClansView, "clans"),
    *page_routes(TYPE, "letters/", letters.LettersView, "letters"),
    *page_routes(TYPE, "club/", pages.ClubView, "club"),
    path("campaigns/<slug:id>/seat/", seating.seat, name="seat"),
    *page_routes(TYPE, "organiser/", organiser.OrganiserView, "organiser"),
    *page_routes(
        TYPE, "club/armies/<int:clan>/", organiser.CorrectArmyView, "correct_army", spectators=False
    ),
    *page_routes(TYPE, "battles/<int:serial>-<int:number>/", battle.BattleView, "battle"),
    *page_routes(TYPE, "chronicle/", gazette.GazetteView, "chronicle"),
    *page_routes(TYPE, "chronicle/<int:serial>/", gazette.GazetteView, "turn"),
    *page_routes(TYPE, "poster/", pages.PosterView, "poster"),
    *page_routes(TYPE, "export.json", pages.ExportView, "export"),
    *page_routes(TYPE, "notices/", notices.NoticesView, "notices", spectators=False),
    path("campaigns/<slug:id>/next-season/", setup.next_season, name="next_season"),
    path("campaigns/<slug:id>/delete/", lifecycle.delete, name="delete"),
    path("campaigns/<slug:id>/battles/<int:serial>-<int:number>/fight/", lifecycle.fight, name="fight"),
    path("campaigns/<slug:id>/battles/<int:serial>-<int:number>/story/", stories.write, name="story"),
    path(
        "campaigns/<slug:id>/battles/<int:serial>-<int:number>/story/report/",
        report_story.write,
        name="report_story",
    ),
    path("watch/campaigns/<slug:key>/chronicle/<int:serial>/map.png", gazette.picture, name="watch_picture"),
    path("watch/campaigns/<slug:key>/calendar.ics", notices.calendar, name="calendar"),
]
