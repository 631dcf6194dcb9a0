"""Gives a form that makes something or takes a seat one effect, however often it is sent."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from core.accounts.identity import forget_player
from core.accounts.models import Submission

KEPT_FOR = timedelta(days=2)

View = Callable[..., HttpResponse]


def once(view: View) -> View:
    """A repeat of a post that ended in a redirect gets the same redirect, and the view does not run.

    The view runs in one transaction. A post that it answers with a page, as a refusal, may be sent again.
    """

    @wraps(view)
    def guarded(request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponse:
        # Django masks this token afresh for each page, so it tells one showing of a form from the next.
        if "csrfmiddlewaretoken" not in request.POST:
            return view(request, *arguments, **named)
        with transaction.atomic():
            # Waits for the same post on another thread, which may have made this browser's guest.
            submission, is_first = Submission.objects.get_or_create(key=_key(request))
            forget_player(request)
            if not is_first:
                return HttpResponseRedirect(submission.location)
            response = view(request, *arguments, **named)
            if isinstance(response, HttpResponseRedirect):
                submission.location = response.url
                submission.save()
            else:
                submission.delete()
        Submission.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()
        return response

    return guarded


def _key(request: HttpRequest) -> str:
    files = [(name, file.name, file.size) for name, files in request.FILES.lists() for file in files]
    sent = (request.get_full_path(), sorted(request.POST.lists()), files)
    return hashlib.sha256(ascii(sent).encode()).hexdigest()
