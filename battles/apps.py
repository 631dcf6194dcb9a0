from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles.companion import outcome
        from battles.companion.rules.game import BATTLE, computer
        from core.engine import running

        running.COMPUTERS[BATTLE.kind] = computer
        running.acted.connect(outcome.hand_back)
