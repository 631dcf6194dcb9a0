"""The rules of the army list, as plain values and functions."""

from core.text.messages import register_messages

register_messages("army", __name__)
