"""Mail and Discord posts about a topic. They are queued with the change that causes them, and sent later."""

from core.text.messages import register_messages

register_messages("notices", __name__)
