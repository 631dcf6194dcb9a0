"""A player's own decks: their list, the card editor, and cards to print."""

from dataclasses import asdict, replace

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from armies.file_form import FileForm
from battles.companion.deck_file import read_deck, write_deck
from battles.companion.forms.decks import CardForm, DeckNameForm
from battles.companion.models import FormationDeck
from battles.companion.rules.cards import MOST_CARDS, Deck, check_card, check_deck, starter_deck
from core.accounts.access import open_to_all
from core.accounts.identity import current_player, find_player, player_or_new_guest
from core.accounts.once import once
from core.engine.forms import show_refusal
from core.engine.game import Refused, digest
from core.ui.downloads import download
from core.ui.forms import focus_on_fault

MOST_DECKS = 50
reads_or_posts = require_http_methods(["GET", "HEAD", "POST"])


@open_to_all
@reads_or_posts
@once
def index(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    decks = list(FormationDeck.objects.filter(owner=player)) if player else []
    file_form = FileForm(request, read_deck)
    named = request.method == "POST" and not file_form.is_bound
    form = DeckNameForm(request.POST if named else None, initial={"name": _("Our club's deck")})
    new = None
    if form.is_valid():
        new = Deck(form.cleaned_data["name"], () if "empty" in request.POST else starter_deck().cards)
    elif file_form.is_valid():
        new = file_form.read
        if same := next((saved for saved in decks if saved.deck == new), None):
            messages.info(request, _("You keep this very deck already, so nothing was added."))
            return redirect(same)
    if new and len(decks) < MOST_DECKS:
        saved = FormationDeck(owner=player_or_new_guest(request), name=new.name)
        saved.save_cards(dict(enumerate(new.cards, 1)))
        return redirect(saved)
    if new:
        full = _("You can keep %(most)s decks. Delete one first.") % {"most": MOST_DECKS}
        if named:
            form.add_error(None, full)
        else:
            file_form.add_error("file", full)
    context = {"decks": decks, "form": form, "file_form": file_form, "starter": starter_deck()}
    status = 422 if request.method == "POST" else 200
    return render(request, "battles/honour/decks.html", context, status=status)


@open_to_all
@require_safe
def print_starter(request: HttpRequest) -> HttpResponse:
    return render(request, "battles/honour/print.html", {"deck": starter_deck()})


@require_safe
def print_deck(request: HttpRequest, id: str) -> HttpResponse:
    saved = _own_deck(request, id)
    return render(request, "battles/honour/print.html", {"deck": saved.deck, "saved": saved})


@reads_or_posts
@once
@transaction.atomic
def deck(request: HttpRequest, id: str) -> HttpResponse:
    saved = _own_deck(request, id)
    if "download" in request.GET:
        return download(write_deck(saved.deck), saved.name)
    if "delete" in request.POST:
        saved.delete()
        messages.success(
            request, _("%(deck)s is deleted. Battles keep their own copy.") % {"deck": saved.name}
        )
        return redirect("battles:decks")
    form = DeckNameForm(request.POST if request.method == "POST" else None, initial={"name": saved.name})
    if form.is_valid():
        saved.name = form.cleaned_data["name"]
        saved.save()
        return redirect(saved)
    context = {"saved": saved, "cards": saved.cards, "form": form, "full": len(saved.stored) >= MOST_CARDS}
    return render(request, "battles/honour/deck.html", context, status=422 if form.errors else 200)


@reads_or_posts
@once
@transaction.atomic
def card(request: HttpRequest, id: str, number: int | None = None) -> HttpResponse:
    posted = request.method == "POST"
    try:
        saved = _own_deck(request, id)
    except Http404:
        if "shown" not in request.POST:
            raise
        return _without_a_deck(request)
    cards = saved.cards
    old = None if number is None else cards.get(number)
    if number is not None and old is None and not posted:
        raise Http404
    changed_elsewhere = old is not None and request.POST.get("shown", digest(old)) != digest(old)
    if "remove" in request.POST and not changed_elsewhere:
        saved.save_cards({key: each for key, each in cards.items() if key != number})
        return redirect(saved)
    initial = {part: value for part, value in asdict(old).items() if value} if old else {}
    form = CardForm(request.POST if posted else None, initial=initial)
    if form.is_valid() and not changed_elsewhere:
        new = form.card()
        # A card keeps its credit only while it is unchanged. One removed in another tab is added back.
        if not (replace(new, source=old.source) == old if old else new in cards.values()):
            cards[number if old and number else saved.last_number + 1] = new
        try:
            check_card(new)
            check_deck(Deck(saved.name, tuple(cards.values())))
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            saved.save_cards(cards)
            messages.success(request, _("%(card)s is saved.") % {"card": new.name})
            return redirect(saved)
    focus_on_fault(form)
    context = {"saved": saved, "card": old, "form": form, "shown": digest(old), "changed": changed_elsewhere}
    return render(request, "battles/honour/edit_card.html", context, status=422 if posted else 200)


def _without_a_deck(request: HttpRequest) -> HttpResponse:
    """Shows a card whose deck was deleted while it was being written, and offers the other decks."""
    decks = FormationDeck.objects.filter(owner=current_player(request))
    context = {"form": CardForm(request.POST), "decks": decks}
    return render(request, "battles/honour/edit_card.html", context, status=404)


def _own_deck(request: HttpRequest, id: str) -> FormationDeck:
    decks = (
        FormationDeck.objects.select_for_update() if request.method == "POST" else FormationDeck.objects.all()
    )
    return get_object_or_404(decks, pk=id, owner=current_player(request))
