"""Each turn's gazette. It is made from the public board and log, so every reader gets the same news."""

from core.text.messages import register_messages

register_messages("gazette", __name__)
