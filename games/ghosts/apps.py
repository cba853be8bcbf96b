from django.apps import AppConfig


class GhostsConfig(AppConfig):
    name = "games.ghosts"
