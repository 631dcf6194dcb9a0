"""Judging a list for another program."""

from django.http import HttpRequest, JsonResponse
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt

from armies.formats import Unreadable, read_list
from armies.formats.battlescribe.unpacking import TOO_LARGE
from armies.formats.reading import ENOUGH_BYTES, verdict_of
from core.accounts.access import open_to_all


@open_to_all
@csrf_exempt  # It reads no cookie and changes nothing.
def validate(request: HttpRequest) -> JsonResponse:
    if request.method != "POST":
        error = "POST a list to this address, as the body of the request."
        return JsonResponse({"error": error}, status=405, headers={"Allow": "POST"})
    if request.content_type == "multipart/form-data":
        return JsonResponse({"error": "Send the list itself as the body, and not in a form."}, status=400)
    with translation.override("en"):
        try:
            return JsonResponse(verdict_of(read_list(request.read(ENOUGH_BYTES))))
        except Unreadable as fault:
            status = 413 if fault.message.code in ("list.too-large", TOO_LARGE) else 400
            return JsonResponse({"error": str(fault)}, status=status)
