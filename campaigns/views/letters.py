"""The Letters tab."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.presenters.letters import Thread, thread_context
from campaigns.presenters.page import CampaignPage
from campaigns.views.pages import CampaignView
from clubs.letters import services
from clubs.letters.forms import LetterForm
from clubs.letters.models import ALL, LONGEST
from clubs.models import Member
from core.accounts.identity import current_player, find_player
from core.accounts.models import new_token
from core.engine.game import digest
from core.engine.seats import held_by, locked_game
from core.limits.responses import OverLimit
from core.ui.fragments import is_fragment, render_game


class LettersView(CampaignView):
    """Only for the club's members: a seat in a finished campaign outlasts its player's membership.

    Under the spectators' link it shows the letters to all.
    """

    def get(self, request: HttpRequest, id: str = "", key: str = "", **parts: Any) -> HttpResponse:
        page = self.game_type.as_spectator(key) if key else self.game_type.as_player(request, id)
        return self.show_thread(self.thread(page), LetterForm())

    def post(self, request: HttpRequest, id: str, **parts: Any) -> HttpResponse:
        form = LetterForm()
        with transaction.atomic():
            page = self.locked_page(id)
            thread, seat = self.thread(page), page.seat
            if not (member := self.member(page)):
                raise Http404
            if "remove" in request.POST:
                self.remove(thread, member, request.POST["remove"])
            elif seat is None:
                raise Http404
            elif "read" in request.POST:
                if newest := thread.find(request.POST["read"]):
                    services.mark_read(seat, thread.number, newest)
                if is_fragment(request):
                    return HttpResponse(status=204)
            elif (posted := LetterForm(request.POST)).is_valid():
                self.send(thread, posted)
                form = posted if posted.errors else form
            else:
                form = posted
        if form.errors or is_fragment(request):
            return self.show_thread(thread, form)
        return redirect(f"{page.url}letters/?with={thread.name}")

    def locked_page(self, id: str) -> CampaignPage:
        """An organiser of the club may have no seat in the campaign."""
        member = Member.objects.filter(
            club__campaigns=id, player=current_player(self.request), is_organiser=True
        )
        if member and not held_by(current_player(self.request), game := locked_game(id)):
            return self.game_type.present(game, None)
        return self.game_type.as_player(self.request, id, lock=True)

    def thread(self, page: CampaignPage) -> Thread:
        return Thread.named(page, self.request.GET.get("with", "all"))

    def member(self, page: CampaignPage) -> Member | None:
        player = find_player(self.request)
        return Member.objects.filter(player=player, club__campaigns=page.game.pk).first()

    def send(self, thread: Thread, form: LetterForm) -> None:
        author, given = thread.page.seat, form.cleaned_data
        assert author
        key = digest(author.player_id, given["nonce"], thread.number, given["text"])
        if not thread.can_write:
            form.add_error(None, _("Nobody is there to read it now."))
        elif given["readers"] != thread.stamp and not thread.find(key):
            form.add_error(None, _("Its readers have changed. Check who they are, and send it again."))
        else:
            try:
                with transaction.atomic():
                    services.send(author, thread.number, thread.readers, given["text"], key)
            except ValidationError as error:
                form.add_error(None, error)
            except OverLimit as error:
                form.add_error(None, error.limit)

    def remove(self, thread: Thread, member: Member, key: str) -> None:
        if letter := thread.find(key):
            moderates = member.is_organiser and letter.thread == ALL
            if not moderates and letter.author_id != member.player_id:
                raise Http404
            services.remove(thread.page.game, letter)

    def show_thread(self, thread: Thread, form: LetterForm) -> HttpResponse:
        page, member = thread.page, self.member(thread.page)
        context = {"page": page, "form": form, "nonce": new_token(), "longest": LONGEST}
        if member:
            context |= thread_context(thread, self.request.GET.get("before", "")) | {
                "moderates": member.is_organiser and thread.number == ALL,
                "post_to": f"{reverse('campaigns:letters', args=[page.game.pk])}?with={thread.name}",
            }
        return render_game(self.request, "campaigns/letters.html", context, refused=bool(form.errors))
