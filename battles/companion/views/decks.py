"""A player's own decks: their list, the card editor, and cards to print."""

from dataclasses import asdict, replace

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from battles.companion.forms.decks import CardForm, DeckNameForm
from battles.companion.models import KeptDeck
from battles.companion.rules.cards import MOST_CARDS, Deck, check_card, check_deck, starter_deck
from core.accounts.access import open_to_all
from core.accounts.identity import current_player, find_player, player_or_new_guest
from core.accounts.once import once
from core.engine.forms import show_refusal
from core.engine.game import Refused, digest
from core.ui.forms import focus_on_fault

MOST_DECKS = 50
reads_or_posts = require_http_methods(["GET", "HEAD", "POST"])


@open_to_all
@reads_or_posts
@once
def index(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    decks = list(KeptDeck.objects.filter(owner=player)) if player else []
    form = DeckNameForm(
        request.POST if request.method == "POST" else None, initial={"name": _("Our club's deck")}
    )
    if form.is_valid():
        if len(decks) < MOST_DECKS:
            kept = KeptDeck(owner=player_or_new_guest(request), name=form.cleaned_data["name"])
            kept.keep({} if "empty" in request.POST else dict(enumerate(starter_deck().cards, 1)))
            return redirect(kept)
        form.add_error(None, _("You can keep %(most)s decks. Delete one first.") % {"most": MOST_DECKS})
    context = {"decks": decks, "form": form, "starter": starter_deck()}
    return render(request, "battles/honour/decks.html", context, status=422 if form.errors else 200)


@open_to_all
@require_safe
def print_starter(request: HttpRequest) -> HttpResponse:
    return render(request, "battles/honour/print.html", {"deck": starter_deck()})


@require_safe
def print_deck(request: HttpRequest, id: str) -> HttpResponse:
    kept = _kept(request, id)
    return render(request, "battles/honour/print.html", {"deck": kept.deck, "kept": kept})


@reads_or_posts
@once
@transaction.atomic
def deck(request: HttpRequest, id: str) -> HttpResponse:
    kept = _kept(request, id)
    if "delete" in request.POST:
        kept.delete()
        messages.success(
            request, _("%(deck)s is deleted. Battles keep their own copy.") % {"deck": kept.name}
        )
        return redirect("battles:decks")
    form = DeckNameForm(request.POST if request.method == "POST" else None, initial={"name": kept.name})
    if form.is_valid():
        kept.name = form.cleaned_data["name"]
        kept.save()
        return redirect(kept)
    context = {"kept": kept, "cards": kept.cards, "form": form, "full": len(kept.stored) >= MOST_CARDS}
    return render(request, "battles/honour/deck.html", context, status=422 if form.errors else 200)


@reads_or_posts
@once
@transaction.atomic
def card(request: HttpRequest, id: str, number: int | None = None) -> HttpResponse:
    posted = request.method == "POST"
    try:
        kept = _kept(request, id)
    except Http404:
        if "shown" not in request.POST:
            raise
        return _without_a_deck(request)
    cards = kept.cards
    old = None if number is None else cards.get(number)
    if number is not None and old is None and not posted:
        raise Http404
    changed_elsewhere = old is not None and request.POST.get("shown", digest(old)) != digest(old)
    if "remove" in request.POST and not changed_elsewhere:
        kept.keep({key: each for key, each in cards.items() if key != number})
        return redirect(kept)
    initial = {part: value for part, value in asdict(old).items() if value} if old else {}
    form = CardForm(request.POST if posted else None, initial=initial)
    if form.is_valid() and not changed_elsewhere:
        new = form.card()
        # A card keeps its credit only while it is unchanged. One removed in another tab is added back.
        if not (replace(new, source=old.source) == old if old else new in cards.values()):
            cards[number if old and number else kept.last_number + 1] = new
        try:
            check_card(new)
            check_deck(Deck(kept.name, tuple(cards.values())))
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            kept.keep(cards)
            messages.success(request, _("%(card)s is saved.") % {"card": new.name})
            return redirect(kept)
    focus_on_fault(form)
    context = {"kept": kept, "card": old, "form": form, "shown": digest(old), "changed": changed_elsewhere}
    return render(request, "battles/honour/edit_card.html", context, status=422 if posted else 200)


def _without_a_deck(request: HttpRequest) -> HttpResponse:
    """Keeps a card whose deck was deleted while it was being written, and offers the player's other decks."""
    decks = KeptDeck.objects.filter(owner=current_player(request))
    context = {"form": CardForm(request.POST), "decks": decks}
    return render(request, "battles/honour/edit_card.html", context, status=404)


def _kept(request: HttpRequest, id: str) -> KeptDeck:
    decks = KeptDeck.objects.select_for_update() if request.method == "POST" else KeptDeck.objects.all()
    return get_object_or_404(decks, pk=id, owner=current_player(request))
