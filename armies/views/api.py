"""Judging a list for another program."""

from django.http import HttpRequest, JsonResponse
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt

from armies.formats import Unreadable, read_list
from armies.formats.battlescribe.unpacking import TOO_LARGE, holds_roster
from armies.formats.decoding import LARGEST_FILE
from armies.formats.reading import ENOUGH_BYTES, verdict_of
from core.accounts.access import open_to_all
from core.text.messages import Message


@open_to_all
@csrf_exempt  # It reads no cookie and changes nothing.
def validate(request: HttpRequest) -> JsonResponse:
    if request.method != "POST":
        error = "POST a list to this address, as the body of the request."
        return JsonResponse({"error": error}, status=405, headers={"Allow": "POST"})
    if request.content_type == "multipart/form-data":
        return JsonResponse({"error": "Send the list itself as the body, and not in a form."}, status=400)
    body = request.read(ENOUGH_BYTES)
    with translation.override("en"):
        try:
            return JsonResponse(verdict_of(read_list(body)))
        except Unreadable as fault:
            return _refusal(fault, body)


def _refusal(fault: Unreadable, body: bytes) -> JsonResponse:
    if fault.message.code in ("list.too-large", TOO_LARGE):
        return JsonResponse({"error": str(fault)}, status=413)
    # Only a roster may be larger than a list, whatever else is wrong with the file.
    if len(body) > LARGEST_FILE and not holds_roster(body):
        return JsonResponse({"error": f"{Message('list.too-large')} {fault}"}, status=413)
    return JsonResponse({"error": str(fault)}, status=400)
