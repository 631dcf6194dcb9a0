from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "campaigns.notices"
    label = "notices"

    def ready(self) -> None:
        from campaigns.notices import outbox
        from core.engine.running import acted

        acted.connect(outbox.write)
