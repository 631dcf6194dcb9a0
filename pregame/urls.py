from django.urls import path

from core.engine.routes import page_routes, routes
from pregame.game_type import PREGAME_TYPE
from pregame.views import building, image, judging, sheet

app_name = "pregame"
urlpatterns = [
    *page_routes(PREGAME_TYPE, "sheet/", sheet.SheetView, "sheet"),
    *page_routes(PREGAME_TYPE, "table/", image.ImageView, "table"),
    *page_routes(PREGAME_TYPE, "table.svg", image.SvgView, "table_svg"),
    path("games/<slug:id>/build/", building.build, name="build"),
    path("games/<slug:id>/keep/", building.keep, name="keep"),
    path("games/<slug:id>/judge/", judging.judge, name="judge"),
    path("games/<slug:id>/hidden-troops/", sheet.hidden_troops, name="hidden_troops"),
    *routes(PREGAME_TYPE),
]
