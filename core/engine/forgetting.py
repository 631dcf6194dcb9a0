"""Takes a departed player's secrets out of a game that has ended."""

from dataclasses import replace
from typing import Any

from core.engine.game import Rules
from core.engine.models import Game


def forget_secrets(rules: Rules[Any, Any, Any], game_id: str, seat: int) -> None:
    """The caller holds the game locked. Nobody else's view changes, so nobody is told."""
    game = Game.objects.get(pk=game_id)
    state = rules.load(game.state, game.format)
    secrets = list(getattr(state, "secrets", ()))
    if seat < len(secrets):
        secrets[seat] = type(secrets[seat])()
        game.state, game.format = rules.dump(replace(state, secrets=tuple(secrets))), rules.format
        game.save(update_fields=["state", "format"])
