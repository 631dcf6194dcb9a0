from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles.companion import outcome
        from battles.companion.rules.game import BATTLE, computer
        from battles.sonae.rules.computer import choose
        from battles.sonae.rules.game import SONAE
        from core.engine import running

        running.COMPUTERS[BATTLE.kind] = computer
        running.COMPUTERS[SONAE.kind] = choose
        running.acted.connect(outcome.hand_back)
