"""Django's admin, for moderators: games, held wins, leaderboards, players, rooms and events."""

from django.contrib import admin

from games.admin import games, leaderboards, players, rooms  # noqa: F401

admin.site.site_header = admin.site.site_title = "Minesweeper Live admin"
admin.site.index_title = "Moderation"
