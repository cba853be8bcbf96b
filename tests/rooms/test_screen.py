"""What a screen is shown, and for how long its link works. `secrecy/` covers hidden cells."""

import pytest
from websockets import ConnectionClosed

from games.rooms.near import WHOLE_UP_TO
from tests.support.rooms import Listener, Party, at_go
from tests.support.visitor import Visitor


def screen_of(party, query=""):
    key = party.seen_by()["screen_url"].split("/")[2]
    return Listener(Visitor(party.host.server).connect(f"/ws/screens/{key}/{query}"))


def admit_only(visitor, audience):
    visitor.send("PUT", "/api/visibility", json={"visibility": audience}).raise_for_status()


def clear(visitor, game):
    with visitor.join(game) as socket:
        at_go(socket).clear(visitor.server.layout(game["id"]))


def test_its_link_needs_no_login_and_only_a_host_has_it_or_can_replace_it(guests):
    host, member, stranger = guests(3)
    party = Party(host, member)
    link = party.seen_by()["screen_url"]
    assert (party.seen_by(member)["screen_url"], stranger.get(link).status_code) == (None, 200)
    assert member.post(f"{party.api}/screen").status_code == 403

    with screen_of(party) as screen:
        assert screen.first["people"] == 2
        renewed = party.do("POST", "/screen")["screen_url"]
        with pytest.raises(ConnectionClosed, match="4404"):
            screen.until("never")

    assert [stranger.get(path).status_code for path in (link, renewed)] == [404, 200]


@pytest.mark.parametrize("setting", [{"hides_code": True}, {"door": "locked"}])
def test_a_hidden_code_is_not_sent_at_all(guests, setting):
    host, stranger = guests(2)
    party = Party(host)
    with screen_of(party) as screen:
        way_in = screen.first["way_in"]
        assert way_in["join_code"] == party.link["join_code"]
        assert stranger.get(way_in["qr_url"]).status_code == 200

        party.do("PATCH", **setting)

        screen.until("screen", lambda news: news["way_in"] is None)
    shown = screen.frames[-1] + stranger.get(party.link["screen_url"]).text
    assert party.link["join_code"] not in shown
    assert party.link["invite"] not in shown
    assert stranger.get(way_in["qr_url"]).status_code == 404


def test_the_transparent_view_hides_the_code_unless_asked(guests):
    party = Party(*guests(1))
    queries = "", "?transparent=1", "?transparent=1&code=shown"

    pages = [party.host.get(party.link["screen_url"] + query).text for query in queries]

    assert ["?code=hidden" in page for page in pages] == [False, True, False]
    with screen_of(party, "?code=hidden") as screen:
        assert screen.first["way_in"] is None


def test_a_private_winners_replay_is_shown_only_while_they_agree(guests):
    host, stranger = guests(2)
    party = Party(host, mode="race")
    admit_only(host, "private")
    [game] = party.start()
    with screen_of(party) as screen:
        clear(host, game)
        over = screen.until("screen", lambda news: news["round"]["is_over"])
        assert (over["replay_url"], over["round"]["leaders"][0]["status"]) == (None, "won")

        party.do("PATCH", "/me", is_on_screen=True)
        url = screen.until("screen", lambda news: news["replay_url"])["replay_url"]
        assert stranger.get(url).json()["game"] == game["id"]

        party.do("PATCH", "/me", is_on_screen=False)
        screen.until("screen", lambda news: not news["replay_url"])
    assert stranger.get(url).status_code == 404
    assert game["id"] not in "".join(screen.frames)


def test_a_game_that_its_player_has_hidden_stays_hidden_whatever_the_room_becomes(guests):
    [host] = guests(1)
    party = Party(host, mode="race")
    [game] = party.start()
    clear(host, game)
    party.wait_for_close()
    replay = f"/api/screens/{party.link['screen_url'].split('/')[2]}/replay"
    assert host.get(replay).status_code == 200

    hidden = {"visibility": "private", "this_game_only": True}
    host.send("PATCH", f"/api/games/{game['id']}", json=hidden).raise_for_status()
    party.do("PATCH", visibility="private")

    assert host.get(replay).status_code == 404


def test_an_arena_leaders_board_goes_when_they_turn_private(guests):
    party = Party(*guests(1), mode="race", visibility="private")
    party.do("POST", "/events", format="arena", minutes=2)

    def board_in(news):
        return news["boards"] and news["boards"][0]["board"]

    with screen_of(party) as screen:
        screen.until("screen", lambda news: "0" in "".join(board_in(news) or ""))

        admit_only(party.host, "friends")

        assert screen.until("screen", lambda news: not board_in(news))["boards"]
    party.do("DELETE", "/events/1")


def test_in_a_crowd_a_program_still_gets_everyone_and_a_page_its_neighbours(guests):
    party = Party(*guests(WHOLE_UP_TO + 1), mode="race")
    last = party.people[-1]
    game = party.start()[-1]
    near = Listener(last.connect(party.link["socket"] + "?view=near"))

    def has_won(news):
        return news["standings"][0]["status"] == "won"

    with near, party.listen(last) as whole:
        clear(last, game)

        assert len(whole.until("standings", has_won)["standings"]) == WHOLE_UP_TO + 1
        assert len(near.until("standings", has_won)["standings"]) == 8
    assert (whole.first["is_whole"], near.first["is_whole"]) == (True, False)
    party.do("POST", "/end")
