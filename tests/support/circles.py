"""A circle of friends, and a room, with some multiple of the usual history. No game has a log."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from games.daily import calendar
from games.daily.models import Attempt, Day
from games.models import Best, Entry, Game, Invitation, Member, Room, Round, Seat, SharedLayout
from games.pacing import give_way
from games.players.models import Block, Friendship, Player

FRIENDS, PLAYING, RECEIVED, SENT, BLOCKED = 50, 5, 5, 1, 3
KEEN_FRIENDS, GAMES_OF_THE_KEEN = 5, 20
ROUNDS, REMOVED, INVITED, SOLO_GAMES_OF_THE_HOST = 20, 2, 3, 100
_BOARD = {"difficulty": "expert", "rows": 16, "cols": 30, "mines": 99}


def _stored(rows):
    """In short transactions, as a server may be running."""
    rows = list(rows)
    for start in range(0, len(rows), 500):
        type(rows[0]).objects.bulk_create(rows[start : start + 500])
        give_way()
    return rows


def people(count):
    """Accounts whose names are in no relation to their ids."""
    random = Random(Player.objects.count())
    names = [f"p{random.getrandbits(48):012x}" for _ in range(count)]
    return _stored(Player(username=name, folded_name=name) for name in names)


def games_of(owners, **fields):
    games = _stored(Game(owner=owner, **_BOARD, **fields) for owner in owners)
    moved_at = fields["last_move_at"] if fields.get("mode") == "coop" else None
    _stored(Seat(game=game, player_id=game.owner_id, last_move_at=moved_at) for game in games)
    return games


def ended_games_of(owners, **fields):
    then = timezone.now() - timedelta(days=1)
    dates = dict.fromkeys(["created_at", "last_move_at", "ended_at"], then)
    return games_of(owners, **{"status": "lost", "length": 1, **dates, **fields})


def surround(player, scale):
    """Give them friends, of whom a tenth are playing, and requests and blocks. Returns the friends.

    Each has left a game unfinished, and those who head the list have played many more.
    """
    now, friends = timezone.now(), people(FRIENDS * scale)
    pairs = [(player, each) if each.pk % 2 else (each, player) for each in friends]
    _stored(
        [
            *(Friendship(sender=one, receiver=other, accepted_at=now) for one, other in pairs),
            *(Friendship(sender=each, receiver=player) for each in people(RECEIVED * scale)),
            *(Friendship(sender=player, receiver=each) for each in people(SENT * scale)),
        ]
    )
    _stored(Block(blocker=player, blocked=each) for each in people(BLOCKED * scale))
    playing = friends[:: FRIENDS // PLAYING]
    keen = sorted(playing, key=lambda each: each.username)[:KEEN_FRIENDS]
    for mode in "solo", "coop":
        ended_games_of(keen * (GAMES_OF_THE_KEEN * scale // 2), mode=mode)
    ended_games_of(friends)
    ended_games_of(friends, status="playing", ended_at=None)
    games_of(playing, status="playing", length=1, visibility="friends")
    return friends


def rank(players):
    """Give each a win on the Expert leaderboard, and one on today's daily board."""
    won = {"status": "won", "bbbv": 170, "solved_bbbv": 170, "clicks": 220, "time_ms": 90_000}
    table = {"difficulty": "expert", "period": "all", "no_guess": False, "flagless": False}
    _stored(
        Best(player=game.owner, game=game, time_ms=game.time_ms, won_at=game.ended_at, **table)
        for game in ended_games_of(players, **won)
    )
    today = Day.objects.filter(date=calendar.today()).first() or Day.objects.create(
        date=calendar.today(),
        layout=SharedLayout.objects.create(
            mines=b"", opening=0, sealed_until=timezone.now() + timedelta(days=1)
        ),
    )
    _stored(
        Attempt(day=today, player=game.owner, game=game)
        for game in ended_games_of(players, mode="daily", shared_layout=today.layout, **won)
    )


def room_with_a_past(host, scale):
    """A co-op room of four, between rounds."""
    room = Room.objects.create(mode="coop", no_guess=False, rounds_played=ROUNDS * scale, **_BOARD)
    _stored(
        [
            *(Member(room=room, player=each, is_removed=True) for each in people(REMOVED * scale)),
            Member(room=room, player=host, slot=0, is_host=True),
            *(Member(room=room, player=each, slot=n) for n, each in enumerate(people(3), 1)),
        ]
    )
    _stored(Invitation(room=room, sender=host, receiver=each) for each in people(INVITED * scale))
    ended_games_of([host] * SOLO_GAMES_OF_THE_HOST * scale)
    games = ended_games_of([host] * ROUNDS * scale, mode="coop")
    rounds = _stored(
        Round(room=room, number=n, mode="coop", created_at=game.created_at, closed_at=game.ended_at)
        for n, game in enumerate(games, 1)
    )
    _stored(Entry(game=game, round=round_) for game, round_ in zip(games, rounds, strict=True))
    return room
