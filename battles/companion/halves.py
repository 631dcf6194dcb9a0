"""A pregame and its battle are one game, with the same players."""

from django.db.models import Q

from battles.models import Sequel


def halves_of(game_id: str) -> list[str]:
    ties = Sequel.objects.filter(Q(battle=game_id) | Q(pregame=game_id))
    return list(ties.values_list("battle", "pregame").first() or ())
