from django.apps import AppConfig
from django.utils import translation as django_translation

from core.text import translation


class UiConfig(AppConfig):
    name = "core.ui"

    def ready(self) -> None:
        translation.use(django_translation)
