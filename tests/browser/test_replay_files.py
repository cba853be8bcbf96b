"""Importing, what a replay shows of a file, and exporting."""

import re

import pytest
from playwright.sync_api import expect

from games.replays import formats
from tests.browser.ghosts import beat_the_ghost
from tests.browser.pages import (
    DESKTOP,
    SMALL_PHONE,
    BoardPage,
    assert_accessible,
    fits_the_width,
    sign_up,
)
from tests.support import ghosts
from tests.support.boards import FORCED, PROVABLE, lose
from tests.support.commands import BOARD, win_a_game
from tests.support.imports import export, imported, zip_of
from tests.support.replay_files import LOSS, WIN, made
from tests.support.visitor import PASSWORD, Visitor

UPLOAD = re.compile(r"/api/imports\?")
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of Object.entries(files)) {
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.fixture
def ada(server):
    return Visitor(server).sign_up()


def at(page, path):
    page.goto(path)
    return BoardPage(page)


def choose(page, files):
    chosen = [{"name": name, "mimeType": "x/x", "buffer": data} for name, data in files.items()]
    page.get_by_label("Choose files").set_input_files(chosen)


def test_from_an_imported_loss_to_an_exported_win_whose_ghost_another_account_beats(new_page, ada):
    slip = [("reveal", *PROVABLE.opening, 0), ("reveal", *PROVABLE.fatal, 1500)]
    page = new_page(ada)
    page.goto(f"/players/{ada.name}/")
    page.get_by_role("link", name="Import replays").click()
    choose(page, {"old.avf": made("avf", list(PROVABLE.layout), slip)})
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="lost, 1.500 s").click()
    expect(BoardPage(opened.value).part("verdict")).to_contain_text("Avoidable")

    win = ghosts.win(ada, time_ms=600_000)
    page.goto(f"{win['url']}replay/")
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Replay as EVF").click()
    exported = formats.read(download.value.path().read_bytes())
    assert (exported.time_ms, exported.layout.to_lines()) == (600_000, list(ghosts.WALLED))

    rival = new_page()
    sign_up(rival)
    beat_the_ghost(rival, win["id"], ghosts.WALLED)
    rival.get_by_role("link", name="Side by side").click()
    expect(rival.get_by_role("grid")).to_have_count(2)


@pytest.mark.parametrize("device", [DESKTOP, SMALL_PHONE], ids=["desktop", "phone"])
def test_dropped_files_and_zips_get_a_line_each(new_page, ada, device):
    view = at(new_page(ada, **device), "/imports/")
    odd_name = "<b>" + "x" * 80 + ".avf"
    dropped = {
        odd_name: made("avf"),
        "notes.txt": b"Dear diary",
        "old.zip": zip_of({"a/again.avf": made("avf"), "a/loss.rmv": made("rmv", moves=LOSS)}),
    }

    view.page.evaluate(DROP, {name: list(data) for name, data in dropped.items()})

    expect(view.part("status")).to_have_text("Finished: 4 of 4 done")
    expect(view.part("counts")).to_have_text("New: 2. Already here: 1. Refused: 1.")
    expect(view.part("refused")).to_contain_text("notes.txtThis is not a replay")
    expect(view.part("games").locator("li")).to_have_text(
        [
            f"{odd_name}6x9 with 4 mines, won, 2.000 s, 9 Mar 2019",
            "a/again.avfAlready here6x9 with 4 mines, won, 2.000 s, 9 Mar 2019",
            "a/loss.rmv6x9 with 4 mines, lost, 1.000 s, 9 Mar 2019",
        ]
    )
    expect(view.part("storage")).to_contain_text("You have imported 2 of 50,000 games")
    assert fits_the_width(view.page)
    assert_accessible(view.page)


def test_a_zip_that_is_stopped_or_cut_off_goes_on_with_one_line_for_each_file(new_page, ada, proxy):
    view = at(new_page(ada), f"{proxy.url}/imports/")
    lines = view.part("games").locator("li")
    choose(view.page, {"all.zip": zip_of({f"{n}": made("evf", player=f"{n}") for n in range(400)})})

    expect(lines.first).to_be_attached()
    proxy.go_down()
    expect(view.part("status")).to_contain_text("The server did not answer. Nothing is lost")
    proxy.come_up()
    view.page.route(UPLOAD, lambda route: None, times=1)  # So it cannot finish first.
    for label, status in ("Go on", "Importing"), ("Stop", "Stopped"), ("Go on", "done"):
        view.page.wait_for_timeout(700)  # Or it would be the second half of a double click.
        view.button(label).click()
        expect(view.part("status")).to_contain_text(status)

    expect(view.part("status")).to_have_text("Finished: 400 of 400 done", timeout=200_000)
    assert lines.locator("bdi").all_text_contents() == [str(n) for n in range(400)]
    assert ada.get("/api/imports").json()["games"] == 400


def test_a_pause_that_the_server_asks_for_ends_by_itself(new_page, ada):
    view = at(new_page(ada), "/imports/")
    refusal = {"code": "rate_limited", "message": "Wait a little."}
    view.page.route(UPLOAD, lambda route: route.fulfill(status=429, json=refusal), times=1)

    choose(view.page, {"a": made("evf")})

    expect(view.part("status")).to_contain_text("goes on by itself")
    expect(view.part("counts")).to_have_text("New: 1. Already here: 0. Refused: 0.")


def test_a_tab_whose_login_has_ended_gives_no_file_to_a_guest(new_page, ada):
    view = at(new_page(ada), "/imports/")
    ada.post("/accounts/logout/")

    choose(view.page, {"a": made("evf")})

    expect(view.part("status")).to_contain_text("You are no longer logged in")
    login = at(view.page.context.new_page(), "/accounts/login/").page
    login.fill("[name=username]", ada.name)
    login.fill("[name=password]", PASSWORD)
    with login.expect_navigation():
        login.press("[name=password]", "Enter")
    view.button("Go on").click()
    expect(view.part("storage")).to_contain_text("You have imported 1 of 50,000")


def test_on_its_own_page_an_import_is_marked_and_a_retry_is_offered_if_one_can_be_made(
    new_page, ada
):
    view = BoardPage(new_page(ada)).visit(imported(ada, bytes([5, 5, 0, 1, 0, 0]))["url"])
    view.reveal(0, 0)
    view.expect_status("lost")
    expect(view.part("try-again")).to_be_hidden()

    view.visit(imported(ada, moves=LOSS)["url"])
    expect(view.part("board-name")).to_have_text("Custom, imported")
    view.button("Try again from before that click").click()
    view.expect_status("playing")


def test_an_mbf_leads_to_a_board_to_play(new_page, ada):
    board = export(ada, win_a_game(ada), "mbf").content
    view = at(new_page(), "/imports/")

    choose(view.page, {"board.mbf": board})
    view.page.get_by_role("link", name="Play this board: 5x5 with 2 mines").click()

    view.connected().clear(BOARD)
    expect(view.part("unranked")).to_have_text("A board from a file is not ranked.")


@pytest.mark.parametrize("device", [DESKTOP, SMALL_PHONE], ids=["desktop", "phone"])
def test_a_replay_draws_the_recorded_pointer_over_each_click(new_page, ada, device):
    view = at(new_page(ada, **device), imported(ada)["replay"])
    arrow = view.page.locator(".mouse-arrow")
    expect(arrow).to_be_attached()

    for _, row, col, ms in WIN[1], WIN[-1]:
        view.page.locator("[data-replay=slider]").fill(str(ms))
        tip = arrow.bounding_box()
        assert (tip["x"], tip["y"]) == pytest.approx(view.centre(row, col), abs=1.5)


def test_wasted_clicks_are_marked_as_they_come(new_page, ada):
    moves = [WIN[0], ("chord", 1, 0, 100), ("reveal", 3, 3, 200), ("chord", 1, 0, 300), *WIN[1:]]
    view = at(new_page(ada), imported(ada, moves=moves)["replay"])
    dots = view.page.locator(".wasted-click")
    expect(view.part("waste-count")).to_have_text("3 clicks changed nothing.")
    expect(dots).to_have_count(2)

    view.button("Go to the next").click()

    expect(view.part("move")).to_have_text("Chorded row 2, column 1, to no effect")
    expect(dots).to_have_count(1)
    assert dots.bounding_box() == view.cell(1, 0).bounding_box()
    expect(view.page.locator(".plot-waste")).to_have_attribute("d", re.compile(r"^(M[^M]+){3}$"))


def test_a_game_without_waste_says_nothing_of_it_and_one_figure_stands_for_the_far_cells(
    new_page, ada
):
    view = at(new_page(ada), f"{lose(ada, FORCED)[0]['url']}replay/")
    view.button("Step back").click()

    view.button("Odds").click()

    expect(view.part("odds-rest")).to_have_text("Each of the 4 other cells: 25%")
    expect(view.page.locator("[data-odds]")).to_have_count(5)
    expect(view.part("waste")).to_be_hidden()
    view.button("Step back").click()
    expect(view.part("odds-rest")).to_have_text("Each cell: 24%")
    view.button("Odds").click()
    expect(view.part("odds-rest")).to_be_empty()


def test_an_owner_shares_downloads_and_removes_an_import_and_a_stale_tab_is_told(new_page, ada):
    game = imported(ada, made("avf"))
    view, stale = at(new_page(ada), game["replay"]), at(new_page(ada), game["replay"])

    view.page.get_by_label("Who may see this game").select_option("public")
    expect(view.page.locator(".toast")).to_contain_text("Saved")
    assert Visitor(ada.server).get(game["replay"]).is_success
    with view.page.expect_download() as original:
        view.page.get_by_role("link", name="Download the original").click()
    view.page.get_by_text("Export", exact=True).click()
    with view.page.expect_download() as exported:
        view.page.get_by_role("link", name="Replay as RAWVF").click()
    assert original.value.path().read_bytes() == made("avf")
    assert exported.value.suggested_filename == f"custom-{game['id']}.rawvf"
    assert formats.read(exported.value.path().read_bytes()).time_ms == 2000

    view.button("Remove").click()
    view.button("Remove it").click()

    expect(view.part("storage")).to_contain_text("You have imported 0 of")
    stale.page.get_by_role("link", name="Download the original").click()
    expect(stale.page.locator(".toast")).to_contain_text("There is no such game")
