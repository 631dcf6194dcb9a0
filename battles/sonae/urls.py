from battles.sonae.game_type import SONAE_TYPE
from battles.sonae.views import PreviewView
from core.engine.routes import page_routes, routes

app_name = "sonae"
urlpatterns = [
    *routes(SONAE_TYPE),
    *page_routes(SONAE_TYPE, "preview/", PreviewView, "preview", spectators=False),
]
