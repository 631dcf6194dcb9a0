from importlib import import_module

from django.apps import AppConfig


class PregameConfig(AppConfig):
    name = "pregame"

    def ready(self) -> None:
        from core.engine.game_type import register
        from pregame.game_type import PREGAME_TYPE

        register(PREGAME_TYPE)
        import_module("pregame.records")  # It connects its receivers.
