from django.apps import AppConfig


class DiceGameConfig(AppConfig):
    name = "tests.dice_game"

    def ready(self):
        from core.engine.game_type import register
        from tests.dice_game.game_type import DiceGame

        register(DiceGame())
