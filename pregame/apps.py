from django.apps import AppConfig


class PregameConfig(AppConfig):
    name = "pregame"

    def ready(self) -> None:
        from core.engine import running
        from pregame.rules import computer

        running.COMPUTERS["pregame"] = computer.choose
