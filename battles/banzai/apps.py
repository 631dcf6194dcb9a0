from django.apps import AppConfig


class BanzaiConfig(AppConfig):
    name = "battles.banzai"

    def ready(self) -> None:
        from battles.banzai.game_type import BANZAI_TYPE
        from core.engine.game_type import register

        register(BANZAI_TYPE)
