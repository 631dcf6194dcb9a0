from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"
    label = "club"  # The catalogues' tables had "clubs" first.

    def ready(self) -> None:
        from armies.catalogues.models import CLUB_KEYS
        from clubs import personal, records
        from core.accounts.models import merging
        from core.engine import endings, services

        CLUB_KEYS.append(personal.catalogue_keys)
        merging.connect(personal.merge)
        services.acted.connect(records.on_action)
        endings.stopped.connect(records.on_stop)
