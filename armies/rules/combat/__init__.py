"""Orders, shooting, melee and break tests as sums: what to roll, and what comes of it. Nothing here rolls."""

from core.text.messages import register_messages

register_messages("combat", __name__)
