"""A lesson as its page gets it, and a player's progress. docs/learning.md has the files' format."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict


class Exercise(TypedDict):
    task: Literal["start", "point", "solve", "chord", "guess", "few-clicks"]
    prompt: str
    why: str
    clues: list[tuple[int, int]]
    board: list[str]
    """Of the hidden cells, `*` and `m` are mines. `m` is to be flagged, and `s` to be opened."""
    counts_mines: NotRequired[bool]
    finishes: NotRequired[bool]
    clicks: NotRequired[int]


class Lesson(TypedDict):
    slug: str
    title: str
    summary: str
    idea: str
    one_board: NotRequired[bool]
    positions: list[Exercise]


class LessonProgress(TypedDict):
    finished: list[str]


class LessonsBoot(LessonProgress):
    lessons: list[Lesson]
    with_puzzles: list[str]
