from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "games.accounts"

    def ready(self) -> None:
        import games.accounts.players  # noqa: F401  (connects its receivers)
