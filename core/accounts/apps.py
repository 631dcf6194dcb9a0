from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class AccountsConfig(AppConfig):
    name = "core.accounts"

    def ready(self) -> None:
        from core.accounts.identity import forget_player, on_signing_in

        user_logged_in.connect(on_signing_in)
        user_logged_out.connect(forget_player)
