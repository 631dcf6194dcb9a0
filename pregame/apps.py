from importlib import import_module

from django.apps import AppConfig


class PregameConfig(AppConfig):
    name = "pregame"

    def ready(self) -> None:
        from armies.covers import cover_lists_in
        from core.engine.game_type import register
        from pregame.game_type import PREGAME_TYPE

        register(PREGAME_TYPE)
        cover_lists_in(PREGAME_TYPE.rules)
        import_module("pregame.records")  # It connects its receivers.
