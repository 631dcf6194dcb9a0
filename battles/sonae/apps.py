from django.apps import AppConfig


class SonaeConfig(AppConfig):
    name = "battles.sonae"

    def ready(self) -> None:
        from battles.sonae.game_type import SONAE_TYPE
        from core.engine.game_type import register

        register(SONAE_TYPE)
