"""The rules of the campaign, one file to a topic."""

from core.text.messages import register_messages

register_messages("campaign", __name__)
