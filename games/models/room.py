from datetime import timedelta

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from games import news
from games.engine.difficulty import Difficulty, stored
from games.models.game import new_code
from games.models.modes import Mode, modes_with
from games.news.events import RoomChanged
from games.players.models import Player, Visibility

# How long someone may be away before they count as gone. Long enough to paste the invite into a
# chat, on a phone that drops the socket meanwhile.
GRACE = timedelta(seconds=60)


def new_invite() -> str:
    return get_random_string(16)


class Room(models.Model):
    """A group of people, and the rules of their next round. Lock it to change anything in it."""

    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    invite = models.CharField(max_length=16, default=new_invite, editable=False)
    is_duel = models.BooleanField(default=False, help_text="Rated, for two, and without a host.")

    mode = models.CharField(
        max_length=8, choices=[(m.value, m.label) for m in map(Mode, modes_with(in_a_room=True))]
    )
    difficulty = models.CharField(max_length=24)
    rows = models.PositiveSmallIntegerField()
    cols = models.PositiveSmallIntegerField()
    mines = models.PositiveSmallIntegerField()
    visibility = models.CharField(
        max_length=7,
        choices=Visibility,
        default=Visibility.PUBLIC,
        help_text="Who may watch from outside the room.",
    )
    no_guess = models.BooleanField(default=True, help_text="In co-op. A race always is.")
    lives = models.PositiveSmallIntegerField(default=3, help_text="In co-op.")
    penalty_s = models.PositiveSmallIntegerField(
        default=0, help_text="What a mine costs a racer. At 0 it puts them out."
    )
    time_limit_s = models.PositiveSmallIntegerField(default=600, help_text="In a race.")
    open_boards = models.BooleanField(default=False, help_text="Whether a race can be watched.")

    rounds_played = models.PositiveIntegerField(default=0, db_default=0, help_text="In co-op.")
    rounds_cleared = models.PositiveIntegerField(default=0, db_default=0, help_text="In co-op.")

    revision = models.PositiveIntegerField(default=0)
    active_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.title} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def invite_path(self) -> str:
        return f"{self.get_absolute_url()}?invite={self.invite}"

    @property
    def socket_path(self) -> str:
        return f"/ws/rooms/{self.code}/"

    @property
    def title(self) -> str:
        return "Rated duel" if self.is_duel else f"{self.get_mode_display()} room"

    @property
    def board(self) -> Difficulty:
        return stored(self.difficulty, self.rows, self.cols, self.mines)

    @board.setter
    def board(self, board: Difficulty) -> None:
        self.difficulty, self.mines = board.key, board.mines
        self.rows, self.cols = board.rows, board.cols

    def revise(self, **fields: object) -> None:
        """Store these fields, if any, and have everyone in the room shown it afresh."""
        row = Room.objects.filter(pk=self.pk)
        row.update(revision=F("revision") + 1, active_at=timezone.now(), **fields)
        news.send_on_commit(RoomChanged(self.pk))


class MemberQuerySet(models.QuerySet["Member"]):
    def admitted(self) -> "MemberQuerySet":
        return self.filter(is_removed=False)

    def playing(self) -> "MemberQuerySet":
        return self.exclude(slot=None)

    def connected(self) -> "MemberQuerySet":
        return self.filter(heartbeat_at__isnull=False)


class Member(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    slot = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="A player's colour and mark. A watcher has none."
    )
    is_host = models.BooleanField(default=False)
    is_ready = models.BooleanField(default=False)
    is_removed = models.BooleanField(default=False, help_text="Kept out until the invite changes.")
    head_start_s = models.PositiveSmallIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    points = models.PositiveIntegerField(default=0, help_text="One for each racer beaten.")
    # A program that never opens the room's socket has neither.
    heartbeat_at = models.DateTimeField(null=True, blank=True, help_text="Set while connected.")
    away_since = models.DateTimeField(null=True, blank=True)
    has_page = models.BooleanField(
        default=False,
        db_default=False,
        help_text="They have opened the room's page or socket, unlike a plain program.",
    )
    visited_at = models.DateTimeField(
        null=True, blank=True, help_text="When they last came to this room, or did anything in it."
    )

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["room", "player"], name="one_membership"),
            models.UniqueConstraint(fields=["room", "slot"], name="one_member_a_slot"),
            models.UniqueConstraint(fields=["room"], condition=Q(is_host=True), name="one_host"),
        ]
        indexes = [
            models.Index(
                fields=["heartbeat_at"],
                condition=Q(heartbeat_at__isnull=False),
                name="connected_members",
            ),
            models.Index(fields=["room"], condition=Q(is_removed=False), name="admitted_members"),
        ]

    def __str__(self) -> str:
        return self.player.name


class Invitation(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="invitations", db_index=False)
    sender = models.ForeignKey(Player, models.CASCADE, related_name="invitations_sent")
    receiver = models.ForeignKey(Player, models.CASCADE, related_name="invitations_received")
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    is_declined = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "receiver"], name="one_invitation")]

    def __str__(self) -> str:
        return f"{self.sender} invites {self.receiver}"
