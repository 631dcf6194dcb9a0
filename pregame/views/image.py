"""The table as an image to save, and the page that offers it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header

from core.engine.forms import MoveForms
from core.engine.views.game import GameView
from pregame.presenters.image import Image
from pregame.presenters.page import PregamePage


class ImageView(GameView[PregamePage]):
    http_method_names = ["get", "head"]

    def show(self, page: PregamePage, moves: MoveForms | None) -> HttpResponse:
        if page.board.terms.real_table or not page.terrain_begun:
            return redirect(page.url)
        return self.draw(Image(page.board, page.side, page.names))

    def draw(self, image: Image) -> HttpResponse:
        return render(self.request, "pregame/image.html", {"image": image})


class SvgView(ImageView):
    def draw(self, image: Image) -> HttpResponse:
        response = render(self.request, "pregame/image.svg", {"image": image}, "image/svg+xml; charset=utf-8")
        response["Content-Disposition"] = str(content_disposition_header(True, f"{image.file_name}.svg"))
        return response
