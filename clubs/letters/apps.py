from django.apps import AppConfig


class LettersConfig(AppConfig):
    name = "clubs.letters"
