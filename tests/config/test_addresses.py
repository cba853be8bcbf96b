"""Where the server listens, which names it answers to, and which it hands out."""

import re
import socket

import httpx
import pytest

from tests.support.server import Server
from tests.support.visitor import PASSWORD, Visitor, cells_marked, unique_name

TUNNEL = "abc.tunnel.example"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not socket.has_dualstack_ipv6():
        pytest.skip("This machine has no IPv6")
    directory = tmp_path_factory.mktemp("everywhere")
    with Server(directory, flags=["--host", "::"], ALLOWED_HOSTS=".tunnel.example") as server:
        yield server


def printed(server):
    return [line.split()[-1] for line in server.log.splitlines() if line.endswith("/")]


def shared_link(visitor, **headers):
    """The one origin of every link for others: to share, to invite, and to preview a page."""
    game = visitor.post("/api/daily/attempt").json()
    with visitor.join(game) as board:
        board.move("reveal", *cells_marked(visitor.server.layout(game["id"]), "*")[0])
    room = visitor.post("/api/rooms", json={"mode": "coop", "difficulty": "easy"}).json()
    origins = set()
    for path in "/", "/daily/", "/api/daily", room["url"], room["invite_url"]:
        text = visitor.get(path, headers=headers, follow_redirects=True).text
        found = re.findall(r'(https?://[^/\s"]+)(?:/daily/|/static/|")', text)
        assert found, path
        origins.update(found)
    [origin] = origins
    return f"{origin}/"


def test_every_address_that_is_printed_answers_and_so_does_ipv6(site):
    for address in [*printed(site), f"http://[::1]:{site.port}/"]:
        assert httpx.get(address, trust_env=False, timeout=60).status_code == 200


def test_a_link_made_on_loopback_names_an_address_on_the_network(site):
    if len(printed(site)) < 2:
        pytest.skip("This machine is on no network")

    assert shared_link(Visitor(site).sign_up()) == printed(site)[1]


def test_a_server_that_listens_on_loopback_alone_links_to_that(server):
    assert shared_link(Visitor(server).sign_up()) == f"{server.url}/"


def test_every_link_names_the_public_url_wherever_it_was_made(tmp_path):
    with Server(tmp_path, PUBLIC_URL="http://play.example.org:8080") as server:
        assert shared_link(Visitor(server).sign_up()) == "http://play.example.org:8080/"


def test_behind_an_https_tunnel_allowed_hosts_is_enough(site):
    tunnel = {"Host": TUNNEL, "X-Forwarded-Proto": "https"}
    visitor, name = Visitor(site), unique_name()
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    token = visitor.http.cookies["csrftoken"]
    browser = {**tunnel, "Origin": f"https://{TUNNEL}", "Cookie": f"csrftoken={token}"}

    assert visitor.post("/accounts/signup/", data=form, headers=browser).status_code == 302
    assert f"wss://{TUNNEL}" in visitor.get("/", headers=tunnel).headers["Content-Security-Policy"]
    assert shared_link(Visitor(site).sign_up(), **tunnel) == f"https://{TUNNEL}/"


@pytest.mark.parametrize("host", ["localhost", TUNNEL])
@pytest.mark.parametrize("path", ["/accounts/login/", "/api/games"])
def test_a_post_from_any_other_origin_is_refused_and_names_the_setting(site, host, path):
    headers = {"Host": host, "Origin": "https://other.tunnel.example"}

    answer = Visitor(site).post(path, json={"difficulty": "easy"}, headers=headers)

    assert answer.status_code == 403
    assert "PUBLIC_URL" in answer.text and "https://other.tunnel.example" in answer.text


def test_a_stale_form_does_not_blame_the_host(server):
    headers = {"Origin": server.url, "X-CSRFToken": "x" * 32}

    page = Visitor(server).post("/accounts/login/", headers=headers).text

    assert "That form has expired" in page and "PUBLIC_URL" not in page
