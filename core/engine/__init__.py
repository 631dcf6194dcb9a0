from core.text.messages import register_messages

register_messages("engine", __name__)
