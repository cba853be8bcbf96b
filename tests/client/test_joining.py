"""Each list is served as one small file."""

import re

import pytest
from django.contrib.staticfiles.storage import staticfiles_storage
from django.template import engines

from config import static
from frontend.bundles import SCRIPTS
from tests.client.test_bundles import STATIC
from tests.support.visitor import Visitor


def files_of(visitor, path):
    return re.findall(r'"(/static/[^"]+\.(?:js|css))"', visitor.get(path).text)


@pytest.mark.parametrize("path", ["/", "/practice/", "/lobby/", "/how-to-play/"])
def test_a_page_has_one_stylesheet_and_at_most_three_scripts_that_last_for_ever(server, path):
    visitor = Visitor(server)
    files = files_of(visitor, path)

    assert [name.rpartition(".")[2] for name in files] in (
        ["css", "js", "js"],
        ["css", "js", "js", "js"],
    )
    for name in files:
        response = visitor.get(name)
        assert response.headers["Content-Encoding"] == "gzip"
        assert "immutable" in response.headers["Cache-Control"]
        assert "../img/" not in response.text


def test_a_joined_script_is_its_sources_in_order_without_their_comments(server):
    visitor = Visitor(server)
    joined = visitor.get(files_of(visitor, "/")[-1]).text
    sources = "".join((STATIC / path).read_text() for path in SCRIPTS["play"])

    assert re.findall(r"Mines\.(\w+)=", joined) == re.findall(r"Mines\.(\w+) = ", sources)
    assert "@param" in sources and "@param" not in joined


def test_the_manifests_icons_last_for_ever_too(server):
    visitor = Visitor(server)
    [manifest] = re.findall(r'rel="manifest" href="(.*?)"', visitor.get("/").text)
    icons = [
        visitor.get(f"/static/{icon['src']}") for icon in visitor.get(manifest).json()["icons"]
    ]

    assert ["immutable" in icon.headers["Cache-Control"] for icon in icons] == [True] * 3


def test_a_changed_list_is_collected_again(monkeypatch):
    before = static._fingerprint()

    monkeypatch.setattr(staticfiles_storage, "recipe", "another")

    assert static._fingerprint() != before


def test_a_hosts_own_styles_come_after_the_sites():
    page = '{% extends "base.html" %}{% block styles %}<link href="/own.css">{% endblock %}'

    html = engines["django"].from_string(page).render()

    sheets = re.findall(r'href="[^"]*?(\w+)(?:\.\w+)?\.css"', html)
    assert "site" in sheets and sheets[-1] == "own"
