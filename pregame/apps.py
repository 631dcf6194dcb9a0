from django.apps import AppConfig


class PregameConfig(AppConfig):
    name = "pregame"
