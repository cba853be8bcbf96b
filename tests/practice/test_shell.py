"""What a browser keeps is the same for everybody."""

import re

import httpx

from tests.support.server import Server
from tests.support.visitor import Visitor


def test_all_that_is_kept_is_the_same_for_an_account_and_for_nobody(server):
    ada = Visitor(server).sign_up()
    ada.send("PATCH", "/api/preferences", json={"theme": "classic"}).raise_for_status()
    ada.new_game()
    kit = ada.get("/api/practice").json()

    ada.send("PUT", "/api/lessons/1-1").raise_for_status()

    for path in kit["page"], kit["lessons"], "/practice/", "/service-worker.js", *kit["files"]:
        hers, nobodys = ada.get(path), httpx.get(server.url + path, trust_env=False)
        assert hers.status_code == 200, path
        assert hers.content == nobodys.content, path
        assert "Set-Cookie" not in nobodys.headers, path
        assert "Cookie" not in hers.headers.get("Vary", ""), path
    assert "csrf" not in ada.get(kit["page"]).text + ada.get(kit["lessons"]).text


def test_the_kit_has_every_file_of_its_pages(server):
    visitor = Visitor(server)
    kit = visitor.get("/api/practice").json()

    pages = visitor.get(kit["page"]).text + visitor.get(kit["lessons"]).text
    named = re.findall(r'(?:src|href)="(/static/[^"#]+)', pages)

    assert {*named, "/api/practice/stock"} == set(kit["files"])
    assert f'data-release="{kit["release"]}"' in visitor.get("/").text


def test_only_an_address_that_names_this_release_is_cached(server):
    visitor = Visitor(server)
    release = visitor.get("/api/practice").json()["release"]

    for path in "/practice/", "/service-worker.js":
        assert (
            "max-age=31536000" in visitor.get(f"{path}?release={release}").headers["Cache-Control"]
        )
        assert visitor.get(path).headers["Cache-Control"] == "no-cache"
    assert visitor.get("/service-worker.js?release=old").headers["Cache-Control"] == "no-cache"
    assert visitor.get("/practice/?release=old").headers["Location"] == "/practice/"


def test_under_debug_nothing_is_kept_or_joined(tmp_path):
    with Server(tmp_path, DEBUG="on") as server:
        visitor = Visitor(server)

        assert visitor.get("/api/practice").json()["release"] is None
        assert 'data-release=""' in visitor.get("/").text
        assert '"/static/js/game/rules.js"' in visitor.get("/practice/").text
