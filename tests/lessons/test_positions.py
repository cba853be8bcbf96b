"""The solver confirms every position of every lesson, and every answer that it accepts."""

import re
import tomllib
from dataclasses import dataclass
from itertools import combinations, pairwise
from pathlib import Path

import pytest

from tests.lessons.drawing import DIGITS, Drawing, lettered

DATA = Path(__file__).parents[2] / "games" / "lessons" / "data"
LESSONS = {
    path.stem: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted(DATA.glob("*.toml"))
}
FIRST_GAME = "00-first-game"
PATTERNS = {"05-1-1": "11", "06-1-2": "12", "07-1-2-1": "121", "08-1-2-2-1": "1221"}
PATTERN_LESSONS = (*PATTERNS, "09-subtracting", "10-holes", "11-chains", "12-counting")
TASKS = ("start", "point", "solve", "chord", "guess", "few-clicks")
NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
DIRECTIONS = re.compile(
    r"\b(left|right|above|below|top|bottom|rows?|columns?|upper|lower|vertical|horizontal)\b", re.I
)


@dataclass
class Step:
    """A position as its file gives it. A key that the format lacks stops the collection."""

    lesson: str
    place: int
    task: str
    prompt: str
    why: str
    clues: list
    board: str
    counts_mines: bool = False
    finishes: bool = False
    clicks: int | None = None

    def __post_init__(self):
        self.clues = [tuple(clue) for clue in self.clues]
        self.lines = self.board.split()
        self.drawing = Drawing.read(self.lines, self.counts_mines)
        self.to_open = lettered(self.lines, "s")
        self.to_flag = lettered(self.lines, "m")

    def answered(self):
        return self.drawing.flag(self.to_flag).open(self.to_open)


STEPS = [
    Step(name, place, **position)
    for name, lesson in LESSONS.items()
    for place, position in enumerate(lesson["positions"], 1)
]
GUIDED = [step for step in STEPS if step.lesson == FIRST_GAME]


def each_position(*, tasks=TASKS, lessons=LESSONS, where=lambda step: True):
    steps = [s for s in STEPS if s.task in tasks and s.lesson in lessons and where(s)]
    return pytest.mark.parametrize("step", steps, ids=lambda step: f"{step.lesson}:{step.place}")


each_lesson = pytest.mark.parametrize("name", LESSONS)


def says_how_many(step, cells):
    return re.search(rf"\b{NUMBER_WORDS[len(cells)]}\b", step.prompt, re.I)


def test_the_course_has_its_fifteen_lessons():
    assert list(LESSONS) == [
        FIRST_GAME,
        "01-numbers",
        "02-certain-mines",
        "03-safe-cells",
        "04-chording",
        *PATTERN_LESSONS,
        "13-guessing",
        "14-fewer-clicks",
    ]


@each_lesson
def test_a_lesson_has_its_words_and_a_few_positions(name):
    lesson, guided = LESSONS[name], name == FIRST_GAME

    assert lesson.keys() - {"one_board"} == {"title", "summary", "idea", "positions"}
    assert all(lesson.values())
    assert lesson.get("one_board", False) == guided
    assert len(lesson["positions"]) in (range(5, 8) if guided else range(3, 6))


@each_lesson
def test_no_text_names_a_direction_since_the_board_is_turned(name):
    lesson = LESSONS[name]
    texts = [lesson["title"], lesson["summary"], lesson["idea"]]
    texts += [position[key] for position in lesson["positions"] for key in ("prompt", "why")]

    assert not DIRECTIONS.findall(" ".join(texts))


@pytest.mark.parametrize("step", STEPS, ids=lambda step: f"{step.lesson}:{step.place}")
def test_a_position_has_only_the_keys_of_its_task(step):
    assert step.task in TASKS
    assert (step.task == "start") == (step is GUIDED[0])
    assert (step.task == "few-clicks") == (step.clicks is not None)
    assert step.task == "solve" or not step.finishes


@each_position()
def test_the_words_fit_on_a_phone(step):
    assert 0 < len(step.prompt) <= 110
    assert 0 < len(step.why) <= 200


@each_position()
def test_a_board_is_a_small_rectangle_of_known_letters(step):
    assert 3 <= step.drawing.rows <= 7 and 3 <= step.drawing.cols <= 7
    assert {len(line) for line in step.lines} == {step.drawing.cols}
    assert set("".join(step.lines)) <= set(DIGITS + "F#*sm")


@each_position(where=lambda step: step.task != "start")
def test_the_page_can_list_every_placement_of_mines(step):
    assert len(step.drawing.hidden) <= 18
    assert 1 <= step.drawing.placements() <= 3000


@each_position()
def test_each_number_counts_the_mines_that_it_touches(step):
    assert [re.sub("[*sm]", "#", line) for line in step.lines] == step.drawing.picture()


@each_position()
def test_all_that_touches_a_zero_is_open(step):
    board = step.drawing

    assert not board.touched(*lettered(step.lines, "0"))


@each_position()
def test_each_flag_is_proved_by_the_numbers(step):
    _, mines = step.drawing.without_flags().without_count().proved()

    assert step.drawing.flags <= mines


@each_position()
def test_a_marked_cell_is_a_number_that_touches_a_hidden_cell(step):
    assert set(step.clues) <= set(step.drawing.live)
    assert len(set(step.clues)) == len(step.clues)


@each_position()
def test_a_number_that_the_text_calls_marked_is_marked(step):
    named = re.findall(r"marked (\d)", f"{step.prompt} {step.why}")

    assert set(map(int, named)) <= set(map(step.drawing.number, step.clues))


@each_position(tasks=["point"])
def test_pointing_asks_for_some_of_the_hidden_cells_by_one_number(step):
    (clue,) = step.clues

    assert not step.to_open and not step.to_flag
    assert step.drawing.touched(clue) < step.drawing.hidden
    assert says_how_many(step, step.drawing.touched(clue))


@each_position(tasks=["solve"], where=lambda step: not step.finishes and step not in GUIDED)
def test_the_answers_are_all_that_can_be_proved(step):
    safe, mines = step.drawing.proved()

    assert step.to_open in (safe, set())
    assert step.to_flag in (mines, set())


@each_position(tasks=["solve", "chord", "few-clicks"], where=lambda step: not step.finishes)
def test_the_marked_numbers_prove_every_answer(step):
    safe, mines = step.drawing.proved(step.clues)

    assert step.to_open <= safe
    assert step.to_flag <= mines


@each_position(tasks=["solve", "few-clicks"], where=lambda step: step not in GUIDED)
def test_the_prompt_says_how_many_answers_there_are(step):
    assert step.to_open or step.to_flag
    assert step.finishes or step.clicks or len(step.to_open | step.to_flag) <= 5
    assert all(says_how_many(step, cells) for cells in (step.to_open, step.to_flag) if cells)


@each_position(where=lambda step: step.finishes)
def test_a_board_to_finish_is_cleared_by_single_numbers(step):
    board = step.drawing

    assert step.to_open == board.hidden - board.mines
    assert not step.to_flag
    assert board.played_by_single_numbers().hidden <= board.mines


@each_position(tasks=["chord"])
def test_chords_on_the_marked_numbers_open_exactly_the_answers(step):
    board = step.drawing.flag(step.to_flag)

    assert not any(map(board.lacks, step.clues))
    assert step.to_open and step.to_open == board.touched(*step.clues)


@each_position(lessons=PATTERN_LESSONS)
def test_a_pattern_is_taught_where_single_numbers_open_nothing(step):
    board = step.drawing

    assert not board.safe_by_single_numbers()
    assert step.to_open or step.to_flag - board.mines_by_single_numbers()


@each_position(lessons=PATTERNS)
def test_the_marked_numbers_read_as_the_pattern_in_a_straight_line(step):
    clues = sorted(step.clues)
    reading = "".join(str(step.drawing.number(clue)) for clue in clues)
    strides = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(clues)}

    assert PATTERNS[step.lesson] in (reading, reading[::-1])
    assert strides in ({(0, 1)}, {(1, 0)})


@each_position(lessons=["09-subtracting"])
def test_subtracting_marks_a_number_that_touches_a_flag(step):
    assert any(step.drawing.around(clue) & step.drawing.flags for clue in step.clues)


@each_position(lessons=["11-chains"])
def test_no_pair_of_numbers_proves_a_safe_cell_in_a_chain(step):
    board = step.drawing

    assert not [pair for pair in combinations(board.live, 2) if board.proved(pair)[0]]


@each_position(lessons=["12-counting"])
def test_counting_is_taught_where_nothing_is_safe_without_the_count(step):
    assert step.counts_mines
    assert not step.drawing.without_count().proved()[0]


@each_position(tasks=["guess"])
def test_a_guess_accepts_exactly_the_least_risky_cells(step):
    risks = step.drawing.risks()
    least = min(risks.values())

    assert step.counts_mines and not step.to_flag
    assert least > 0
    assert step.to_open == {cell for cell, risk in risks.items() if risk == pytest.approx(least)}
    assert step.to_open < step.drawing.hidden


@each_position(where=lambda step: step.task == "guess" or "%" in step.prompt + step.why)
def test_quoted_odds_are_the_solvers_and_end_with_the_least(step):
    quoted = [int(figure) for figure in re.findall(r"(\d+)%", f"{step.prompt} {step.why}")]
    risks = {round(100 * risk) for risk in step.drawing.risks().values()}

    assert set(quoted) <= risks
    assert quoted[-1:] == [min(risks)]


@each_position(tasks=["few-clicks"])
def test_the_clicks_allowed_can_be_planned_from_what_shows(step):
    assert step.to_open and not step.to_flag
    assert step.drawing.fewest_clicks(step.to_open, foresight=False) == step.clicks
    assert re.search(rf"\b{NUMBER_WORDS[step.clicks]} clicks?\b", step.prompt)


@each_position(tasks=["few-clicks"])
def test_not_even_a_lucky_flood_takes_fewer_clicks(step):
    assert step.drawing.fewest_clicks(step.to_open, foresight=True) == step.clicks


@each_position(tasks=["start"])
def test_the_first_game_starts_on_a_zero_of_a_hidden_board(step):
    (cell,) = step.to_open

    assert not step.drawing.opened and not step.drawing.flags and not step.to_flag
    assert step.drawing.number(cell) == 0


@each_position(lessons=[FIRST_GAME], where=lambda step: step.place > 1)
def test_each_picture_of_the_first_game_is_what_the_last_one_becomes(step):
    assert step.drawing == GUIDED[step.place - 2].answered()


def test_the_first_game_flags_opens_flags_chords_and_wins():
    moves = [(step.task, bool(step.to_flag), bool(step.to_open), step.finishes) for step in GUIDED]

    assert moves == [
        ("start", False, True, False),
        ("solve", True, False, False),
        ("solve", False, True, False),
        ("solve", True, False, False),
        ("chord", False, True, False),
        ("solve", False, True, True),
    ]
