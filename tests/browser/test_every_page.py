import pytest

from tests.browser import site
from tests.browser.pages import (
    DESKTOP,
    PHONE,
    SMALL_PHONE,
    assert_accessible,
    double_the_text,
    fits_the_width,
)
from tests.support.server import Server
from tests.support.visitor import Visitor

pytestmark = pytest.mark.early

devices = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])


@pytest.fixture(scope="module")
def populated(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("populated"), **site.MAIL) as server:
        yield site.populate(server)
    assert "Traceback" not in server.log, server.log


def inspect(page, paths):
    for path in paths:
        response = page.goto(path, wait_until="networkidle")
        assert response.status == site.STATUSES.get(path, 200), path
        assert page.title().endswith("Minesweeper Live"), path
        assert fits_the_width(page), path
        assert_accessible(page)
    page.close()


@devices
def test_every_empty_page_fits_and_passes_axe(new_page, tmp_path, device):
    with Server(tmp_path, **site.MAIL) as server:
        inspect(new_page(Visitor(server), **device), site.OPEN_TO_ALL + site.LOGGED_OUT)


@devices
def test_every_page_in_use_fits_and_passes_axe(new_page, populated, device):
    ada, paths = populated

    inspect(new_page(ada, **device), site.OPEN_TO_ALL + site.LOGGED_IN + paths)


def test_every_page_fits_a_phone_with_large_text(new_page, populated):
    ada, paths = populated
    too_wide = []

    for visitor, tour in (ada, site.LOGGED_IN + paths), (Visitor(ada.server), site.LOGGED_OUT):
        page = new_page(visitor, **SMALL_PHONE)
        double_the_text(page)
        for path in site.OPEN_TO_ALL + tour:
            page.goto(path, wait_until="networkidle")
            if not fits_the_width(page):
                too_wide.append(path)

    assert too_wide == []
