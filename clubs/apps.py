from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"
    label = "club"  # The catalogues' tables had "clubs" first.

    def ready(self) -> None:
        from armies.catalogues.models import KNOWN_THROUGH
        from clubs import personal, records
        from core.accounts.models import merging
        from core.engine import endings, services

        KNOWN_THROUGH.append(personal.catalogues_of)
        merging.connect(personal.merge)
        services.acted.connect(records.on_action)
        endings.stopped.connect(records.on_stop)
