"""Banzai: from a clash in a board game to the set-up of a hex battle."""

from core.text.messages import register_messages

register_messages("banzai", __name__)
