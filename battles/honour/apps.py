from django.apps import AppConfig


class HonourConfig(AppConfig):
    name = "battles.honour"
    label = "honour"
