from importlib import import_module

from django.apps import AppConfig


class ArmiesConfig(AppConfig):
    name = "armies"

    def import_models(self) -> None:
        super().import_models()
        import_module("armies.collection")
