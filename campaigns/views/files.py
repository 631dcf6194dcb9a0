"""What can be downloaded: a campaign, and the standard map as a pattern for a club's own."""

from importlib import resources

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaigns import export
from campaigns.presenters.page import CampaignPage
from campaigns.views.pages import CampaignView
from core.accounts.access import open_to_all
from core.engine.forms import MoveForms


class ExportView(CampaignView):
    http_method_names = ["get", "head"]

    def show(self, page: CampaignPage, moves: MoveForms | None) -> HttpResponse:
        return _attachment(export.write_campaign(page.game, page.seen), export.file_name(page.board))


@open_to_all
@require_safe
def standard_map(request: HttpRequest) -> HttpResponse:
    text = resources.files("campaigns.rules").joinpath("japan.json").read_text("utf-8")
    return _attachment(text, "japan.json")


def _attachment(text: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type="application/json", headers=headers)
