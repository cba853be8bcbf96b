from playwright.sync_api import expect

from tests.browser.pages import BoardPage, assert_accessible, double_the_text, fits_the_width
from tests.support.long_history import lengthen
from tests.support.visitor import Visitor

LAYOUT = ".*.*.", "**.**", ".....", ".....", "....."
PHONE = {"viewport": {"width": 375, "height": 667}}


def test_a_result_and_its_replay_show_the_further_figures(play):
    board = play(*LAYOUT)
    board.reveal(4, 4)
    board.flag(1, 0)
    board.reveal(0, 1)
    board.expect_status("lost")
    board.page.get_by_text("Figures").click()
    figures = {"opens": 2, "flags": 1, "chords": 0, "zini": 5, "openings": 1, "islands": 3}

    for name, value in figures.items():
        expect(board.part(name)).to_be_visible()
        expect(board.part(name)).to_have_text(str(value))
    board.page.get_by_text("What these numbers mean").click()
    expect(board.page.get_by_text("groups of numbers that touch no opening")).to_be_visible()
    assert_accessible(board.page)

    board.part("replay").click()
    board.page.wait_for_url("**/replay/")
    for name, value in figures.items():
        expect(board.page.locator(f"[data-part={name}]")).to_have_text(str(value))


def test_practice_shows_all_but_zini(new_page):
    board = BoardPage(new_page())
    board.page.goto("/practice/")
    board.reveal(4, 4)
    under = board.page.evaluate("JSON.parse(localStorage['practice-game']).under")
    board.reveal(*next((row, line.index("*")) for row, line in enumerate(under) if "*" in line))
    board.page.get_by_text("Figures").click()

    expect(board.part("opens")).to_have_text("2")
    expect(board.part("islands")).to_be_visible()
    expect(board.page.get_by_text("ZiNi").locator("visible=true")).to_have_count(0)


def test_a_history_is_filtered_and_sorted_on_a_phone_without_scripts(new_page, server):
    ada = Visitor(server).sign_up()
    lengthen(server, ada.name, 100)
    page = new_page(ada, java_script_enabled=False, **PHONE)
    page.goto(f"/players/{ada.name}/")

    page.get_by_role("link", name="All games").click()
    expect(page.get_by_label("Result")).to_be_hidden()
    page.get_by_text("Filter and sort").click()
    page.get_by_label("Result").select_option("Board cleared")
    page.get_by_label("Sort by").select_option("ZiNi")
    page.get_by_role("button", name="Show games").click()

    expect(page.get_by_text("30 games match.")).to_be_visible()
    expect(page.get_by_role("columnheader", name="ZiNi")).to_have_attribute(
        "aria-sort", "descending"
    )
    page.get_by_role("link", name="Time", exact=True).click()
    page.get_by_role("link", name="Next").click()
    expect(page.locator("tbody tr")).to_have_count(5)
    times = [float(text.split()[0]) for text in page.locator("tbody .time").all_inner_texts()]
    assert times == sorted(times)


def test_a_history_with_a_bad_filter_or_none_fits_and_passes_axe(new_page, server):
    ada = Visitor(server).sign_up()
    lengthen(server, ada.name, 30)
    page = new_page(ada, **PHONE)

    for query in "sort=efficiency&outcome=won", "time_min=9&time_max=1&since=x":
        page.goto(f"/players/{ada.name}/games/?{query}")
        assert_accessible(page)
        double_the_text(page)
        assert fits_the_width(page)
