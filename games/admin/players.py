from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.db import transaction
from django.db.models import Field, QuerySet
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html

from games.accounts import bans, deletion, departures
from games.admin.paging import LargeTableAdmin
from games.core import privacy
from games.players.identity import account_of
from games.players.models import Player, fold_name

MAX_PLAYERS_PER_ACTION = 500
_POWERS = ("is_staff", "is_superuser", "groups", "user_permissions")
_ACTIVITY = ("date_joined", "last_login", "their_games")


@admin.register(Player)
class PlayerAdmin(LargeTableAdmin, UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "nickname", "email", "state", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_active", "is_staff"]
    search_fields = ["folded_name", "email"]
    search_help_text = "Part of a name or of an e-mail address."
    actions = ["ban", "unban", "rename", "reset_password"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "default_visibility", "state"]}),
        ("Activity", {"fields": _ACTIVITY}),
        ("Permissions", {"fields": _POWERS, "classes": ["collapse"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(deleted_at=None)

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj and obj.is_guest:
            return [(None, {"fields": ["nickname", "state", *_ACTIVITY]})]
        return super().get_fieldsets(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        return ["state", *_ACTIVITY, *([] if account_of(request).is_superuser else _POWERS)]

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return _outranks(request, obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return _outranks(request, obj) and super().has_delete_permission(request, obj)

    def view_on_site(self, player: Player) -> str | None:
        return player.get_absolute_url() if player.is_active and not player.is_guest else None

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return super().get_search_results(request, queryset, fold_name(search_term))

    def formfield_for_choice_field(
        self, db_field: "Field[Any, Any]", request: HttpRequest, **kwargs: Any
    ) -> Any:
        # So that a page left open does not undo what the player has chosen since.
        kwargs["show_hidden_initial"] = db_field.name == "default_visibility"
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def save_model(
        self, request: HttpRequest, obj: Player, form: "ModelForm[Player]", change: bool
    ) -> None:
        # Only what was edited: the player may be changing the rest of their row at this moment.
        edited = set(form.changed_data) - set(self.filter_horizontal)
        obj.save(update_fields=edited if change else None)
        if "default_visibility" in edited:
            # Not in the admin's transaction, which holds the player: games are locked first.
            transaction.on_commit(partial(privacy.choose, obj, obj.default_visibility))

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        self.delete_queryset(request, Player.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            deletion.close(player)
            # Not in the admin's transaction, which would make one long batch of them all.
            transaction.on_commit(partial(departures.work_on, player.pk))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would load and list every friendship, holding a transaction meanwhile."""
        players = list(objs)
        lines = [f"{player.name}, with their own games, bests and friends" for player in players]
        may = all(self.has_delete_permission(request, player) for player in players)
        return lines, {"players": len(players)}, set() if may else {"player"}, []

    @admin.action(description="Ban selected players", permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_banned(request, players.filter(is_active=True), banned=True)

    @admin.action(description="Unban selected players", permissions=["change"])
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_banned(request, players.filter(is_active=False), banned=False)

    @admin.action(description="Rename the selected player", permissions=["change"])
    def rename(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        return self._open(request, players, "admin:players_player_change")

    @admin.action(description="Reset the selected player's password", permissions=["change"])
    def reset_password(
        self, request: HttpRequest, players: QuerySet[Player]
    ) -> HttpResponse | None:
        return self._open(
            request, players.filter(is_guest=False), "admin:auth_user_password_change"
        )

    def state(self, player: Player) -> str:
        return "Banned" if not player.is_active else "Guest" if player.is_guest else "Account"

    @admin.display(description="Games")
    def their_games(self, player: Player) -> str:
        games = reverse("admin:games_game_changelist", query={"owner__id__exact": player.pk})
        return format_html('<a href="{}">All games of {}</a>', games, player.name)

    def _set_banned(self, request: HttpRequest, players: QuerySet[Player], *, banned: bool) -> None:
        chosen = list(players[: MAX_PLAYERS_PER_ACTION + 1])
        if len(chosen) > MAX_PLAYERS_PER_ACTION:
            self._refuse(request, f"select at most {MAX_PLAYERS_PER_ACTION} players at a time")
        elif request.user in chosen:
            self._refuse(request, "you cannot ban yourself")
        elif not all(_outranks(request, player) for player in chosen):
            self._refuse(request, "only a superuser can ban or unban staff")
        else:
            bans.set_banned(chosen, banned=banned)
            verb = "banned" if banned else "unbanned"
            for player in chosen:
                self.log_change(request, player, f"{verb.title()}.")
            done = f"{len(chosen)} player{pluralize(len(chosen))} {verb}."
            self.message_user(request, done, messages.SUCCESS)

    def _open(
        self, request: HttpRequest, players: QuerySet[Player], page: str
    ) -> HttpResponse | None:
        chosen = list(players[:2])
        if len(chosen) == 1:
            return redirect(page, chosen[0].pk)
        self._refuse(request, "select exactly one account")
        return None

    def _refuse(self, request: HttpRequest, reason: str) -> None:
        self.message_user(request, f"Nothing was changed: {reason}.", messages.ERROR)


def _outranks(request: HttpRequest, player: Player | None) -> bool:
    """Else a moderator could reset a superuser's password, and so become one."""
    has_powers = player is not None and (player.is_staff or player.is_superuser)
    return not has_powers or account_of(request).is_superuser
