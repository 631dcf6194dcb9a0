"""A small game of dice, whole in this folder. One line in INSTALLED_APPS puts it on the site."""

from core.text.messages import register_messages

register_messages("throwing", __name__)
