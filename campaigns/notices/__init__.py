"""Which of a campaign's events and waits give a notice. `core.notices` sends them."""

from core.text.messages import register_messages

register_messages("campaign", __name__)
