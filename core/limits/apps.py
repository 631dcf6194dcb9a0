from django.apps import AppConfig, apps
from django.conf import settings
from django.db.models.signals import pre_save


class LimitsConfig(AppConfig):
    name = "core.limits"
    label = "guards"  # Its tables were made under this name.

    def ready(self) -> None:
        from core.limits import quotas

        for model in settings.HOURLY_QUOTAS:
            pre_save.connect(quotas.count_new_row, sender=apps.get_model(model))
