from django.apps import AppConfig


class PregameConfig(AppConfig):
    name = "pregame"

    def ready(self) -> None:
        from pregame.rules import computer
        from sengoku.play import running

        running.COMPUTERS["pregame"] = computer.choose
