from django.urls import path

from battles.honour.views import decks, sheet

urlpatterns = [
    path("battles/decks/", decks.index, name="decks"),
    path("battles/decks/starter/print/", decks.print_starter, name="print_starter_deck"),
    path("battles/decks/<slug:id>/", decks.deck, name="deck"),
    path("battles/decks/<slug:id>/print/", decks.print_deck, name="print_deck"),
    path("battles/decks/<slug:id>/cards/new/", decks.card, name="new_card"),
    path("battles/decks/<slug:id>/cards/<int:number>/", decks.card, name="card"),
    path("battles/<slug:id>/heroes/", sheet.army_sheet, name="army_sheet"),
]
