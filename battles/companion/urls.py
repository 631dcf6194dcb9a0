from django.urls import path

from battles.companion.game_type import BATTLE_TYPE
from battles.companion.views import battle, decks
from core.engine.routes import page_routes, routes

app_name = "battles"
urlpatterns = [
    *page_routes(BATTLE_TYPE, "report/", battle.ReportView, "report"),
    path("pregames/<slug:id>/battle/", battle.from_pregame, name="from_pregame"),
    path("battles/decks/", decks.index, name="decks"),
    path("battles/decks/starter/print/", decks.print_starter, name="print_starter_deck"),
    path("battles/decks/<slug:id>/", decks.deck, name="deck"),
    path("battles/decks/<slug:id>/print/", decks.print_deck, name="print_deck"),
    path("battles/decks/<slug:id>/cards/new/", decks.card, name="new_card"),
    path("battles/decks/<slug:id>/cards/<int:number>/", decks.card, name="card"),
    path("battles/<slug:id>/heroes/", battle.army_sheet, name="army_sheet"),
    *routes(BATTLE_TYPE),
]
