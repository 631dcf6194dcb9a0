from django.db import models

from core.engine.models import Game


class Sequel(models.Model):
    """A battle that follows a pregame. Each pregame has one at most."""

    battle = models.OneToOneField(Game, on_delete=models.CASCADE, primary_key=True, related_name="sequel_of")
    pregame = models.OneToOneField(Game, on_delete=models.CASCADE, related_name="sequel")
