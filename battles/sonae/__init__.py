"""Sonae battles: a quick game for big battles, in which each unit is one lord's mixed force."""

from core.text.messages import register_messages

register_messages("sonae", __name__)
