import pytest

from tests.support.rooms import Listener, Party
from tests.support.visitor import Visitor


@pytest.fixture
def friends(two_servers):
    ada, bob = (Visitor(server).sign_up() for server in two_servers)
    ada.befriend(bob)
    return ada, bob


@pytest.fixture
def inbox(friends):
    with Listener(friends[1].connect("/ws/invitations/")) as listening:
        assert listening.first["invitations"] == []
        yield listening


def test_a_friend_on_another_process_is_told_and_joining_clears_it(friends, inbox):
    ada, bob = friends
    party = Party(ada)

    party.do("POST", "/invitations", player=bob.name)

    [invitation] = inbox.read()["invitations"]
    assert (invitation["from"], invitation["invite_url"]) == (ada.name, party.link["invite_url"])
    party.admit(bob)
    assert inbox.read()["invitations"] == []


def test_a_declined_invitation_cannot_be_sent_again_at_once(friends, inbox):
    ada, bob = friends
    party = Party(ada)
    party.do("POST", "/invitations", player=bob.name)
    inbox.read()

    party.do("DELETE", "/invitations/mine", by=bob)
    again = ada.post(f"{party.api}/invitations", json={"player": bob.name})

    assert (again.status_code, again.json()["code"]) == (409, "declined")
    assert inbox.read()["invitations"] == []
    assert "invites you" not in bob.get("/rooms/").text


def test_inviting_someone_whom_the_host_has_blocked_is_refused(friends):
    ada, bob = friends
    host = Visitor(ada.server).sign_up()
    host.send("PUT", f"/api/blocks/{bob.name}").raise_for_status()
    party = Party(host, ada)

    refused = ada.post(f"{party.api}/invitations", json={"player": bob.name})

    assert (refused.status_code, refused.json()["code"]) == (403, "blocked")


def test_an_invitation_to_a_member_ends_when_they_come_back(friends, inbox):
    ada, bob = friends
    party = Party(ada, bob)
    party.do("POST", "/invitations", player=bob.name)
    [invitation] = inbox.until("invitations", lambda told: told["invitations"])["invitations"]

    bob.get(invitation["invite_url"])

    assert "invites you" not in bob.get("/rooms/").text


def test_the_friends_list_invites_into_the_room_that_you_used_last(friends):
    ada, bob = friends
    busy = Party(Visitor(ada.server), ada)
    own = Party(ada)
    busy.start()

    answer = ada.post("/friends/invite/", data={"name": bob.name})

    assert answer.headers["Location"] == own.link["url"]


def test_the_friends_list_invites_into_the_room_that_you_last_moved_in(friends):
    ada, bob = friends
    played = Party(ada)
    [game] = played.start()
    looked_at = Party(ada)
    with ada.join(game) as socket:
        socket.move("flag", 0, 0)

    with looked_at.listen(ada):
        answer = ada.post("/friends/invite/", data={"name": bob.name})

    assert answer.headers["Location"] == played.link["url"]


def test_a_second_member_can_invite_someone_who_has_blocked_the_first(friends):
    ada, bob = friends
    pest = Visitor(ada.server).sign_up()
    pest.befriend(bob)
    party = Party(ada, pest)
    party.do("POST", "/invitations", by=pest, player=bob.name)
    bob.send("PUT", f"/api/blocks/{pest.name}")

    party.do("POST", "/invitations", player=bob.name)

    assert "invites you" in bob.get("/rooms/").text


def test_a_block_withdraws_an_invitation_and_stops_the_next(friends, inbox):
    ada, bob = friends
    party = Party(ada)
    party.do("POST", "/invitations", player=bob.name)
    inbox.read()

    bob.send("PUT", f"/api/blocks/{ada.name}")

    assert inbox.read()["invitations"] == []
    refused = ada.post(f"{party.api}/invitations", json={"player": bob.name})
    assert refused.json()["code"] == "not_friends"


def test_the_friends_list_invites_into_a_new_room_and_then_into_that_one(friends, inbox):
    ada, bob = friends

    rooms = [ada.post("/friends/invite/", data={"name": bob.name}) for _ in range(2)]

    [invitation] = inbox.read()["invitations"]
    assert {room.headers["Location"] for room in rooms} == {f"/rooms/{invitation['room']}/"}


def test_inviting_a_stranger_from_the_friends_list_opens_no_room(server):
    ada, stranger = Visitor(server).sign_up(), Visitor(server).sign_up()

    ada.post("/friends/invite/", data={"name": stranger.name})

    page = ada.get("/rooms/").text
    assert "You can invite only your friends." in page
    assert "None yet." in page
