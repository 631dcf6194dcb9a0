from django.apps import AppConfig


class CompanionConfig(AppConfig):
    name = "battles.companion"
    # Its one table, of formation decks, was made under this label.
    label = "honour"

    def ready(self) -> None:
        from armies.covers import cover_lists_in
        from battles.companion import outcome  # noqa: F401
        from battles.companion.game_type import BATTLE_TYPE
        from battles.companion.halves import halves_of
        from core.engine import partners
        from core.engine.game_type import register

        register(BATTLE_TYPE)
        partners.ties.append(halves_of)
        cover_lists_in(BATTLE_TYPE.rules)
