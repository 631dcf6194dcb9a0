"""Deleting a list, and bringing it back."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from armies.listing import page_of
from armies.models import ArmyList
from core.accounts.identity import current_player
from core.accounts.once import once


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, id: str) -> HttpResponse:
    army_list = get_object_or_404(_all_of(request), id=id)
    if request.method != "POST" and not army_list.deleted:
        return render(request, "armies/delete.html", {"list": army_list})
    if request.method == "POST":
        ArmyList.objects.filter(id=id).update(deleted=timezone.now())
    return redirect(reverse("armies:index", query={"deleted": id}))


@require_safe
def deleted(request: HttpRequest) -> HttpResponse:
    page = page_of(_all_of(request).exclude(deleted=None).order_by("-deleted"), request.GET.get("page"))
    return render(request, "armies/deleted.html", {"page": page})


@require_POST
def bring_back(request: HttpRequest, id: str) -> HttpResponse:
    army_list = get_object_or_404(_all_of(request), id=id)
    _all_of(request).filter(id=id).update(deleted=None)
    messages.success(request, _("The list is back, as it was."))
    return redirect(army_list)


@require_http_methods(["GET", "HEAD", "POST"])
@once
def erase(request: HttpRequest, id: str) -> HttpResponse:
    army_list = get_object_or_404(_all_of(request).exclude(deleted=None), id=id)
    if request.method != "POST":
        return render(request, "armies/delete.html", {"list": army_list})
    army_list.delete()
    messages.success(request, _("“%(list)s” is gone for good.") % {"list": army_list})
    return redirect("armies:deleted")


def gone(request: HttpRequest, id: str) -> HttpResponse:
    """Answers an owner whom Back or a bookmark has led to a deleted list."""
    army_list = get_object_or_404(_all_of(request).exclude(deleted=None), id=id)
    return render(request, "armies/gone.html", {"list": army_list}, status=404)


def _all_of(request: HttpRequest) -> QuerySet[ArmyList]:
    return ArmyList.with_deleted.filter(owner=current_player(request))
