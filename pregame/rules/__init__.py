"""The rules of the pregame, one file to a step."""

from core.text.messages import register_messages

register_messages("pregame", __name__)
