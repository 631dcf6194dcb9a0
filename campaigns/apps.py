from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns import fights, services
        from core.engine.running import acted

        acted.connect(services.keep_up)
        acted.connect(fights.bring_back_result)
