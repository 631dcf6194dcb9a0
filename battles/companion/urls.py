from django.urls import path

from battles.companion.game_type import BATTLE_TYPE
from battles.companion.views import decks, report, sequel, sheet
from core.engine.routes import routes

app_name = "battles"
urlpatterns = [
    path("battles/watch/<slug:key>/report/", report.watch_report, name="watch_report"),
    path("battles/<slug:id>/report/", report.report, name="report"),
    path("pregames/<slug:id>/battle/", sequel.from_pregame, name="from_pregame"),
    path("battles/decks/", decks.index, name="decks"),
    path("battles/decks/starter/print/", decks.print_starter, name="print_starter_deck"),
    path("battles/decks/<slug:id>/", decks.deck, name="deck"),
    path("battles/decks/<slug:id>/print/", decks.print_deck, name="print_deck"),
    path("battles/decks/<slug:id>/cards/new/", decks.card, name="new_card"),
    path("battles/decks/<slug:id>/cards/<int:number>/", decks.card, name="card"),
    path("battles/<slug:id>/heroes/", sheet.army_sheet, name="army_sheet"),
    *routes(BATTLE_TYPE),
]
