import pytest
from playwright.sync_api import expect

from games.lessons.catalogue import lessons
from tests.browser.learning import ExercisePage
from tests.browser.pages import SIDEWAYS, SMALL_PHONE, assert_accessible, fits_the_width
from tests.browser.practice import wait_until_kept
from tests.puzzles import checker
from tests.solver.brute_force import cells, fits
from tests.support.programs import wait_until
from tests.support.visitor import Visitor, cells_marked

# For each turning of each position: what the page says to opening and to flagging each cell.
JUDGE = """() => Mines.pageData("boot").lessons.flatMap(lesson => lesson.positions
    .filter(position => /solve|few-clicks/.test(position.task))
    .flatMap((drawn, place) => [0, 1 + place % 7].map(way => {
        const position = Mines.turnPosition(drawn, way);
        const fresh = () => Mines.createExercise(position, false);
        const said = Mines.cells.where(fresh().board(), /#/).map(
            cell => [cell, fresh().play("reveal", cell), fresh().play("flag", cell)]);
        return {board: fresh().board(), mines: fresh().mines, said};
    })))"""
# Plays every position in all eight ways, by its own answers. Returns those that are not done.
PLAY = """() => Mines.pageData("boot").lessons.flatMap(lesson => lesson.positions.flatMap(
    (drawn, place) => [0, 1, 2, 3, 4, 5, 6, 7].filter(way => {
        const position = Mines.turnPosition(drawn, way);
        const exercise = Mines.createExercise(position, lesson.one_board && !position.finishes);
        const where = letters => Mines.cells.where(position.board, letters);
        if (exercise.isDone()) return true;
        where(/m/).forEach(cell => exercise.play("flag", cell));
        const rest = position.task === "chord" ? position.clues : exercise.left();
        [...rest, ...rest].forEach(cell => exercise.isDone() || exercise.play("reveal", cell));
        return !exercise.isDone();
    }).map(way => [lesson.slug, place, way])))"""


@pytest.fixture
def lesson(new_page):
    def open_lesson(slug, *visitor, **options):
        page = new_page(*visitor, **options)
        page.add_init_script("Math.random = () => 0")  # The first position is then not turned.
        return ExercisePage(page).visit(f"/how-to-play/#{slug}")

    return open_lesson


def drawn(slug, letters):
    return cells_marked(lessons()[slug]["positions"][0]["board"], letters)


def test_the_page_accepts_exactly_the_certain_clicks_and_its_examples_fit(lesson):
    judged = lesson("numbers").page.evaluate(JUDGE)

    assert len(judged) > 80
    for position in judged:
        board, total = position["board"], position["mines"]
        safe, mines = checker.certain(board, total)
        for cell, to_opening, to_flagging in position["said"]:
            cell = tuple(cell)
            assert (to_opening is None, to_flagging is None) == (cell in safe, cell in mines)
            for objection, is_mine in (to_opening, True), (to_flagging, False):
                if cell not in safe | mines:
                    example = {*map(tuple, objection["example"]), *cells(board, "F")}
                    assert (cell in example) == is_mine and total in (None, len(example))
                    assert fits(board, example, cells(board, "012345678"))


def test_every_position_can_be_finished_however_it_is_turned(lesson):
    assert lesson("numbers").page.evaluate(PLAY) == []


@pytest.mark.parametrize("device", [SMALL_PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_wrong_tap_changes_nothing_and_is_shown_how_the_mines_could_lie(lesson, device):
    board = lesson("1-1", **device)
    before = board.lines
    safe, mines = checker.certain(before, None)
    uncertain = min(set(cells_marked(before, "#")) - safe - mines)
    expect(board.grid).to_be_in_viewport(ratio=1)

    board.dig(uncertain)

    expect(board.feedback).to_contain_text("That cell might be a mine")
    expect(board.feedback).to_be_in_viewport(ratio=0.99)
    assert board.lines == before and uncertain in board.marked("hint-mine")
    assert fits_the_width(board.page)
    assert_accessible(board.page)


def test_a_worse_guess_is_told_its_odds(lesson):
    board = lesson("guessing")

    board.dig(drawn("guessing", "*")[0])
    expect(board.feedback).to_contain_text("%. Another has better odds.")
    board.dig(drawn("guessing", "s")[0])

    expect(board.feedback).to_contain_text("Right.")


def test_too_many_clicks_offer_another_try_and_the_way_on(lesson):
    board = lesson("fewer-clicks")
    before = board.lines

    for cell in drawn("fewer-clicks", "s"):
        if board.lines[cell[0]][cell[1]] == "#":
            board.dig(cell)

    expect(board.feedback).to_contain_text("That took 3 clicks, and 2 will do.")
    expect(board.part("next")).to_be_visible()
    board.button("Try again").click()
    assert board.lines == before


def test_a_lesson_is_spoken_and_played_by_keyboard(lesson):
    board = lesson("certain-mines")
    keys, speech = board.page.keyboard, board.part("speech")
    [(row, col)] = drawn("certain-mines", "m")
    expect(speech).to_contain_text("Marked: row")

    for key in "Tab", "Tab", "Control+Home", *["ArrowDown"] * row, *["ArrowRight"] * col, "Enter":
        keys.press(key)
    expect(speech).to_contain_text("That cell is a mine")
    keys.press("f")
    expect(speech).to_contain_text("Right.")
    expect(board.part("next")).to_be_focused()
    keys.press("Enter")

    expect(board.part("place")).to_contain_text("2 of")
    expect(board.grid.locator(":focus")).to_have_count(1)


def test_a_lesson_finished_offline_reaches_the_account_and_its_other_device(
    new_page, proxy, server
):
    ada = Visitor(server).sign_up()
    page = new_page(ada, base_url=proxy.url)
    page.goto("/leaderboards/")
    wait_until_kept(page)
    proxy.go_down()

    board = ExercisePage(page).visit("/how-to-play/#safe-cells")
    board.solve_the_lesson()
    page.goto("/how-to-play/")
    page.reload()

    expect(page.locator("#progress")).to_have_text("1 of 15 done")
    assert ada.name not in page.content()
    proxy.come_up()
    page.reload()
    wait_until(lambda: ada.get("/api/lessons").json()["finished"] == ["safe-cells"])
    other = new_page(ada)
    other.goto("/how-to-play/")
    expect(other.get_by_role("link", name="Safe cells")).to_contain_text("Done")
