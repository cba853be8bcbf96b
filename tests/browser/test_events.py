"""An evening as its organiser, its racers and its projector see it."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.rooms.near import WHOLE_UP_TO
from tests.browser.pages import SMALL_PHONE, BoardPage, assert_accessible, fits_the_width, follow
from tests.support.programs import wait_until
from tests.support.rooms import Party, at_go
from tests.support.visitor import Visitor, cells_marked

pytestmark = pytest.mark.early

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
STICKING_OUT = """() => [...document.querySelectorAll(".screen .panel, .screen .figure")]
    .map(each => [each.className, each.getBoundingClientRect()])
    .filter(([, box]) => box.right > innerWidth || box.bottom > innerHeight)
    .map(([name]) => name)"""


class Evening:
    """An organiser on a phone, a screen, Mia on a phone, and others who play as programs."""

    def __init__(self, new_page, server, *others):
        self.server = server
        self.party = party = Party(Visitor(server).sign_up(), mode="race", room_name="Club")
        self.host = BoardPage(new_page(party.host, **SMALL_PHONE, timezone_id="Asia/Tokyo"))
        self.host.page.goto(party.link["url"])
        self.screen = BoardPage(new_page(**PROJECTOR))
        self.screen.page.goto(party.link["screen_url"])
        expect(self.screen.part("code")).to_have_text(party.link["join_code"])
        self.mia = BoardPage(new_page(**SMALL_PHONE))
        self.others = [party.admit(Visitor(server), name=name) for name in others]

    def knock(self, name="Mia"):
        page = self.mia.page
        page.goto("/join/")
        page.get_by_label("code").fill(self.party.link["join_code"].lower())
        page.get_by_label("Your name").fill(name)
        self.mia.button("Join").click()

    def with_mia(self):
        self.knock()
        expect(self.screen.part("arrivals")).to_contain_text("Mia")
        self.mia.page.wait_for_url("**/rooms/*/")
        return self

    def organise(self, section=None):
        self.host.part("organise").click()
        if section:
            self.host.page.get_by_role("heading", name=section).click()

    def start(self, format_, **fields):
        self.organise()
        self.host.page.get_by_role("radio", name=format_).check()
        self.host.page.get_by_label("I play too").uncheck()
        for name, value in fields.items():
            self.host.part("plan").locator(f"[name={name}]").fill(str(value))
        self.host.part("plan-button").dblclick()

    def mias_layout(self):
        self.mia.expect_status("playing")
        game = self.mia.page.request.get(self.party.api).json()["game"]
        return self.server.layout(game["id"])

    def finish(self, visitor, *, clears):
        game = self.party.seen_by(visitor)["game"]
        layout = self.server.layout(game["id"])
        with visitor.join(game) as socket:
            if clears:
                at_go(socket).clear(layout)
            else:
                at_go(socket).move("reveal", *cells_marked(layout, "*")[0])

    def expect_podium(self, *names):
        for board in self.screen, self.mia, self.host:
            steps = board.page.get_by_role("list", name="Podium").get_by_role("listitem")
            expect(steps).to_contain_text(list(names))
        wait_until(lambda: self.screen.page.evaluate(STICKING_OUT) == [])


def test_a_series_runs_by_itself_to_its_podium(new_page, server):
    evening = Evening(new_page, server, "W" * 20).with_mia()
    mia, screen = evening.mia, evening.screen
    evening.start("Series", rounds=2, break_s=4)

    mia.clear(evening.mias_layout())
    expect(screen.part("caption")).to_have_text("Round 1 of 2 · 1 still racing")
    expect(screen.grid).to_have_count(0)
    evening.host.button("Hold the next round").click()
    expect(evening.host.button("Stop holding")).to_be_visible()
    evening.finish(evening.others[0], clears=False)

    expect(mia.part("room-status")).to_contain_text("You are 1st of 2. Round 2 of 2 waits")
    expect(screen.part("boards")).to_contain_text("Mia (guest)won")
    for board in screen, evening.host:
        assert_accessible(board.page)
    evening.host.button("Stop holding").click()
    mia.clear(evening.mias_layout())
    evening.finish(evening.others[0], clears=False)

    evening.expect_podium("Mia", "WWW")
    expect(mia.part("room-status")).to_contain_text("You win!")
    follow(mia.page, "Results and replays")
    expect(mia.page.get_by_role("row", name="Mia")).to_contain_text(
        re.compile(r"4\s+1st.*1st", re.S)
    )
    with mia.page.expect_download() as download:
        mia.page.get_by_role("link", name="Download as CSV").click()
    assert "1,Mia (guest)" in download.value.path().read_text()


def test_a_knockout_runs_to_its_podium_and_whoever_is_out_watches(new_page, server):
    evening = Evening(new_page, server, "Ann", "Bo").with_mia()
    mia, (ann, bo) = evening.mia, evening.others
    evening.start("Knockout", break_s=1)

    mia.cell(*cells_marked(evening.mias_layout(), "*")[0]).tap()
    for visitor in ann, bo:
        evening.finish(visitor, clears=True)

    expect(mia.part("room-status")).to_have_text("You are out, 3rd of 3. The final is on.")
    expect(mia.grid).to_be_hidden()
    expect(evening.screen.part("caption")).to_contain_text("The final")
    evening.finish(bo, clears=True)
    evening.finish(ann, clears=False)
    evening.expect_podium("Bo", "Ann", "Mia")


def test_an_arena_deals_board_after_board_to_its_podium(new_page, server):
    evening = Evening(new_page, server, "Ann").with_mia()
    mia, screen = evening.mia, evening.screen
    evening.start("Arena", minutes=5)

    def wait_for_another(layout):
        wait_until(lambda: evening.mias_layout() != layout, what="the next board")
        expect(mia.page.locator("#game")).to_have_attribute("data-status", "playing")
        wait_until(lambda: "X" not in "".join(mia.lines) and "#" in "".join(mia.lines))
        return evening.mias_layout()

    first = evening.mias_layout()
    mia.cell(*cells_marked(first, "*")[0]).tap()
    second = wait_for_another(first)
    # From a second device: this page leaves a cleared board too soon to be asked about it.
    mias = Visitor(server)
    mias.http.cookies = {each["name"]: each["value"] for each in mia.page.context.cookies()}
    evening.finish(mias, clears=True)
    wait_for_another(second)

    expect(mia.part("room-status")).to_contain_text(re.compile(r"1st of 2 · [1-9]\d* points"))
    leaders_cells = screen.grid.first.get_by_role("gridcell")
    cells = "cells => cells.map(cell => cell.dataset.cell).join('')"
    wait_until(lambda: leaders_cells.evaluate_all(cells) == "".join(mia.lines))
    evening.host.button("End round").click()
    evening.host.button("End it").click()
    evening.expect_podium("Mia", "Ann")


def test_a_planned_event_is_shown_in_each_readers_zone(new_page, server):
    evening = Evening(new_page, server).with_mia()
    day = (datetime.now(UTC) + timedelta(days=3)).date()

    evening.start("Knockout", starts_at=f"{day}T19:00", name="Cup")

    expect(evening.host.part("next-event")).to_contain_text(re.compile(r"19:00 (GMT\+9|JST)"))
    assert evening.party.do("GET", "/events/1")["starts_at"] == f"{day}T10:00:00+00:00"
    expect(evening.mia.part("next-event")).to_contain_text("Cup starts on")
    evening.host.button("Cancel the event").click()
    evening.host.part("confirm").get_by_role("button", name="Cancel the event").click()
    expect(evening.mia.part("next-event")).to_be_hidden()


def test_an_arrival_waits_at_the_door_and_is_then_renamed_and_benched(new_page, server):
    evening = Evening(new_page, server, "Ann")
    host, mia = evening.host, evening.mia
    evening.organise("The room")
    host.page.get_by_label("Somebody with the link").select_option("approval")
    assert_accessible(host.page)
    host.button("Save").click()
    wait_until(lambda: evening.party.seen_by()["door"] == "approval")

    evening.knock("ann")
    expect(mia.page.get_by_role("alert")).to_contain_text("Another guest in the room is called")
    mia.page.get_by_label("Your name").fill("Rude")
    mia.page.keyboard.press("Enter")
    expect(mia.page.get_by_text("Waiting for a host")).to_be_visible()
    host.button("Let in Rude").click()
    mia.page.wait_for_url("**/rooms/*/")

    host.button("Options for Rude").click()
    host.page.get_by_label("Their name").fill("Mia")
    host.page.get_by_label("Play, rather than watch").uncheck()
    host.button("Save").click()
    expect(mia.page.get_by_role("listitem").filter(has_text="Mia")).to_contain_text("Benched")


def test_a_replaced_screen_goes_blank_and_says_why(new_page, server):
    evening = Evening(new_page, server)
    evening.organise("The big screen")

    evening.host.page.get_by_label("Hide the code").check()
    expect(evening.screen.part("way-in")).to_be_hidden()
    evening.host.button("Replace the screen").click()
    evening.host.button("Replace it").click()

    expect(evening.screen.part("caption")).to_contain_text("This link has been replaced")
    expect(evening.screen.part("people")).to_be_hidden()


def test_in_a_crowd_a_phone_shows_the_board_its_place_and_its_neighbours(new_page, server):
    names = [f"{'W' * 17} {number}" for number in range(WHOLE_UP_TO)]
    evening = Evening(new_page, server, *names).with_mia()
    mia = evening.mia
    evening.start("Series", rounds=1)
    evening.mias_layout()

    evening.finish(evening.others[3], clears=True)

    expect(mia.part("room-status")).to_have_text("2nd of 21 · 0% cleared")
    expect(mia.part("standings").get_by_role("listitem")).to_have_count(8)
    for shown in mia.grid, mia.part("neighbours"):
        expect(shown).to_be_in_viewport(ratio=1)
    assert fits_the_width(mia.page)
    wait_until(lambda: evening.screen.page.evaluate(STICKING_OUT) == [])
    evening.host.button("Everyone (22)").click()
    evening.host.page.get_by_label("Find a name").fill("mia")
    expect(evening.host.part("everyone-list").get_by_role("listitem")).to_have_count(1)
    assert_accessible(evening.host.page)
    evening.party.do("DELETE", "/events/1")
