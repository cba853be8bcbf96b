import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, double_the_text, fits_the_width
from tests.leaderboards.wins import play_and_win
from tests.support.server import Server
from tests.support.visitor import Visitor

PHONE = {"viewport": {"width": 375, "height": 667}}


@pytest.fixture(scope="module")
def ada(tmp_path_factory):
    """A newcomer, on a site with one other player, who has won all three boards."""
    with Server(tmp_path_factory.mktemp("leaders")) as server:
        ada, veteran = (Visitor(server).sign_up(name) for name in ("ada", "v" * 30))
        play_and_win(ada, "beginner", no_guess=True)
        for difficulty in "beginner", "intermediate", "expert":
            play_and_win(veteran, difficulty)
        yield ada


def test_a_newcomer_finds_their_win_and_goes_on_to_its_speed_and_the_filters(new_page, ada):
    page = new_page(ada, base_url=ada.server.url, **PHONE)
    page.goto("/leaderboards/")
    expect(page.get_by_role("table", name="Beginner, no guessing")).to_contain_text("ada")
    expect(page.get_by_text("No-guess wins on Intermediate and Expert complete")).to_be_visible()

    page.get_by_role("link", name="Beginner, no guessing").click()
    expect(page.get_by_role("link", name="This week")).to_be_hidden()
    page.get_by_text("Filters:").press("Enter")
    page.get_by_role("link", name="This week").click()
    expect(page.get_by_role("link", name="This week")).to_have_attribute("aria-current", "true")
    page.get_by_role("link", name="3BV/s").click()

    expect(page.get_by_text("Filters:")).to_have_text("Filters: All time · No guessing")
    expect(page.locator("tr.you")).to_contain_text("ada")
    page.get_by_title("Watch the replay").click()
    page.wait_for_url("**/replay/")
    page.close()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_are_accessible_and_fit_a_phone_at_twice_the_text_size(new_page, ada, scheme):
    page = new_page(ada, base_url=ada.server.url, color_scheme=scheme, **PHONE)
    for table in "", "sum/", "sum/?no_guess=true", "expert/speed/?flagless=true", "easy/":
        page.goto(f"/leaderboards/{table}")
        assert_accessible(page)
        double_the_text(page)
        assert fits_the_width(page), table
    page.close()
