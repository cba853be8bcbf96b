"""An account's room on the test database, driven through its API with no server."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.test import Client
from django.utils import timezone

from games.core import movelog
from games.engine.grid import first
from games.engine.state import Action, Kind
from games.models import Event, Game, Room, Round
from games.players.identity import GUEST_KEY
from games.players.models import Player
from games.rooms import rounds
from games.rooms.events import conductor
from tests.support.games import play, reloaded, win
from tests.support.steps import client_of


def code_of(response):
    return response.status_code, response.json()["code"]


class Person:
    """Somebody's browser."""

    def __init__(self, account=None):
        self.client = client_of(account) if account else Client()
        self._account = account

    @property
    def player(self):
        session = SessionStore(self.client.session.session_key)
        return Player.objects.get(pk=session.get("_auth_user_id") or session[GUEST_KEY])

    def ask(self, method, path, **body):
        send = getattr(self.client, method.lower())
        return send(path, body, content_type="application/json") if body else send(path)


class Club:
    def __init__(self, owner, *guests, **rules):
        self.owner = owner if isinstance(owner, Person) else Person(owner)
        rules = {"mode": "race", "difficulty": "intermediate", **rules}
        self.link = self.owner.ask("POST", "/api/rooms", **rules).json()
        self.api = f"/api/rooms/{self.link['id']}"
        self.guests = [self.admit(name) for name in guests]

    @property
    def room(self):
        return Room.objects.get(code=self.link["id"])

    def knock(self, person, **fields):
        return person.ask("POST", f"{self.api}/join", invite=self.link["invite"], **fields)

    def admit(self, name=None, person=None, **fields):
        person = person or Person()
        answer = self.knock(person, name=name, **fields)
        assert answer.status_code == 200, answer.content
        return person

    def try_to(self, method, path="", *, by=None, **body):
        return (by or self.owner).ask(method, self.api + path, **body)

    def do(self, method, path="", *, by=None, **body):
        answer = self.try_to(method, path, by=by, **body)
        assert answer.status_code < 300, answer.content
        return answer.json() if answer.content else None

    def seen_by(self, person=None, query=""):
        return self.do("GET", query, by=person)

    def member(self, person):
        room = self.seen_by(person)
        return next(member for member in room["members"] if member["id"] == room["you"])

    def path_of(self, person):
        return f"/members/{self.member(person)['id']}"

    def set_away(self, person, **span):
        gone = {"away_since": timezone.now() - timedelta(**span), "heartbeat_at": None}
        self.room.members.filter(player=person.player).update(**gone)

    def set_connected(self, *people):
        members = self.room.members.filter(player__in=[person.player for person in people])
        members.update(away_since=None, heartbeat_at=timezone.now())

    def watch_only(self):
        self.do("PATCH", "/me", is_playing=False)
        return self

    def game_of(self, person):
        link = self.seen_by(person)["game"]
        return link and Game.objects.with_seats().get(code=link["id"])

    def clear(self, person, time_ms=10_000):
        return win(self.game_of(person), time_ms)

    def hit_a_mine(self, person):
        game = self.game_of(person)
        return play(game, Action(Kind.REVEAL, first(game.dealt_layout.mines), 1000))

    def open_a_cell(self, person):
        state = movelog.state_of(game := reloaded(self.game_of(person)))
        return play(game, Action(Kind.REVEAL, first(state.layout.safe & ~state.opened), 1000))

    def race(self, *finishers):
        """These clear the running round, a second apart, and then its time is up."""
        for number, person in enumerate(finishers):
            self.clear(person, 10_000 + 1000 * number)
        self.run_out_the_clock()

    def run_out_the_clock(self):
        Round.objects.open().filter(room=self.room).update(closes_at=timezone.now())
        rounds.settle(Round.objects.all())
        tick()

    def plan(self, format_, **fields):
        return self.do("POST", "/events", format=format_, **fields)

    def event(self, number=1):
        return self.do("GET", f"/events/{number}")

    def table(self, number=1):
        lines = self.event(number)["standings"]
        return [(line["name"].removesuffix(" (guest)"), line["points"]) for line in lines]

    def let_pass(self, **span):
        """So much time, as far as its events can tell."""
        for event in Event.objects.filter(room=self.room, next_at__isnull=False):
            event.next_at -= timedelta(**span)
            event.starts_at -= timedelta(**span)
            event.save()
        tick()

    def end_the_break(self):
        self.let_pass(seconds=31)


def tick():
    """What each process does every second."""
    for event_id in conductor.wanting_attention():
        conductor.advance(event_id)
