from importlib import import_module

from django.apps import AppConfig


class EngineConfig(AppConfig):
    name = "core.engine"
    label = "play"  # Its tables were made under this name.

    def ready(self) -> None:
        import_module("core.engine.reseating")  # It connects its receiver.
