from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from games.leaderboards.views import leaderboard_context
from games.models import Leader


@admin.register(Leader)
class LeaderboardAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """One page, drawn from the same reader as the public leaderboards."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Leader | None = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, name="games_leader_changelist")]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        context = {
            **self.admin_site.each_context(request),
            **leaderboard_context(request, request.GET.get("difficulty", "beginner")),
            "title": "Leaderboards",
            "opts": self.opts,
        }
        return TemplateResponse(request, "admin/games/leader/leaderboard.html", context)
