from django.apps import AppConfig


class EngineConfig(AppConfig):
    name = "core.engine"
    label = "play"  # Its tables were made under this name.
