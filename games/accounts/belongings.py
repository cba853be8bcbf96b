"""All that points at a player: each feature's share of it, and the accounts' own."""

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.db.models import ForeignObjectRel, Model
from django.utils.module_loading import import_string

from games.common.belongings import Belongings
from games.models import Entry, Game, Member, Room, Seat
from games.players.models import Block, Friendship, Player


class Friends(Belongings):
    relations = [
        (Friendship, "sender"),
        (Friendship, "receiver"),
        (Block, "blocker"),
        (Block, "blocked"),
    ]

    def merge(self, guest: Player, account: Player) -> None:
        super().merge(guest, account)
        for block in Block.objects.of([account.pk]).select_related("blocker", "blocked"):
            Friendship.objects.between(block.blocker, block.blocked).delete()


class StaffRecords(Belongings):
    relations = [
        (LogEntry, "user"),
        (Player.groups.through, "player"),
        (Player.user_permissions.through, "player"),
    ]


def of_each_feature() -> list[Belongings]:
    return [import_string(path)() for path in settings.BELONGINGS]


def unclaimed_relations() -> list[tuple[type[Model], str]]:
    """The foreign keys to a player that no feature answers for."""
    claimed = {relation for feature in of_each_feature() for relation in feature.relations}
    relations = (
        (each.field.model, each.field.name)
        for each in Player._meta.get_fields(include_hidden=True)
        if isinstance(each, ForeignObjectRel) and not each.many_to_many
    )
    return [relation for relation in relations if relation not in claimed]


def lock_rooms_and_games(player_id: int) -> None:
    """All at once, and in the order in which a room takes them."""
    theirs = Member.objects.filter(player=player_id).values("room")
    rooms = list(Room.objects.filter(pk__in=theirs).order_by("pk").select_for_update(no_key=True))
    in_rounds = Entry.objects.filter(round__room__in=rooms, round__closed_at=None)
    seated = Seat.objects.filter(player=player_id).values_list("game", flat=True)
    Game.objects.filter(pk__in=[*seated, *in_rounds.values_list("game", flat=True)]).locked()
