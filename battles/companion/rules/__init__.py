"""The rules of a battle, as plain Python."""

from core.text.messages import register_messages

register_messages("battle", __name__)
register_messages("honour", f"{__name__}.honour")
