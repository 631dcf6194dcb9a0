from django.urls import path

from battles.companion.game_type import BATTLE_TYPE
from battles.companion.views import battle, copy, decks
from core.engine.routes import page_routes, routes

app_name = "battles"
urlpatterns = [
    # First, or `from_pregame` would take "new" for an id.
    *routes(BATTLE_TYPE),
    *page_routes(BATTLE_TYPE, "report/", battle.ReportView, "report"),
    *page_routes(BATTLE_TYPE, "copy/", copy.CopyView, "copy", spectators=False),
    path("games/<slug:id>/battle/", battle.from_pregame, name="from_pregame"),
    path("decks/", decks.index, name="decks"),
    path("decks/starter/print/", decks.print_starter, name="print_starter_deck"),
    path("decks/<slug:id>/", decks.deck, name="deck"),
    path("decks/<slug:id>/print/", decks.print_deck, name="print_deck"),
    path("decks/<slug:id>/cards/new/", decks.card, name="new_card"),
    path("decks/<slug:id>/cards/<int:number>/", decks.card, name="card"),
    path("games/<slug:id>/heroes/", battle.army_sheet, name="army_sheet"),
]
