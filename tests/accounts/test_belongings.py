"""Each feature answers for its own rows when a player is merged or deleted."""

import pytest

from games.accounts import belongings, deletion, guests
from games.common.belongings import Belongings
from games.engine.difficulty import PRESETS
from games.models import Member, Room, Ticket
from games.players.models import Player
from games.rooms import membership

ROOMS = "games.rooms.belongings.Memberships"


class Failing(Belongings):
    relations = []

    def merge(self, guest, account):
        raise RuntimeError

    def delete(self, player):
        raise RuntimeError


@pytest.fixture
def guest(db):
    return Player.objects.create(username="Guest abc", is_guest=True)


def room_of(host, other):
    room = Room(mode="coop", board=PRESETS["beginner"])
    membership.open_room(room, host)
    membership.join(room.code, room.invite, other)
    return room


def test_every_relation_to_a_player_belongs_to_a_feature():
    assert belongings.unclaimed_relations() == []


def test_no_relation_belongs_to_two():
    claimed = [each for feature in belongings.of_each_feature() for each in feature.relations]
    assert len(claimed) == len(set(claimed))


def test_a_relation_that_no_feature_claims_is_found_and_a_merge_keeps_its_rows(
    settings, guest, ada
):
    settings.BELONGINGS = [path for path in settings.BELONGINGS if path != ROOMS]
    Ticket.objects.create(player=guest)

    guests.merge(guest.pk, ada)

    assert (Ticket, "player") in belongings.unclaimed_relations()
    assert Ticket.objects.get().player == ada


def test_a_feature_that_fails_undoes_what_the_others_did(settings, guest, ada, bob):
    settings.BELONGINGS = [*settings.BELONGINGS, f"{__name__}.Failing"]
    room_of(guest, bob)

    with pytest.raises(RuntimeError):
        guests.merge(guest.pk, ada)
    with pytest.raises(RuntimeError):
        deletion.delete(guest)

    assert Member.objects.get(is_host=True).player == guest


@pytest.mark.parametrize("delete", [deletion.delete, Player.delete])
def test_a_room_gets_a_new_host_however_the_old_one_is_deleted(ada, bob, delete):
    room = room_of(ada, bob)
    delete(ada)
    assert list(room.members.values_list("player", "is_host")) == [(bob.pk, True)]
