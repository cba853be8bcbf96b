from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import StrictInt

from games.players.identity import ensure_player, player_of
from games.puzzles import choosing, lookup, marking, mistakes, rush, shapes
from games.runtime.callers import caller_of
from games.solver.shapes import Pattern

router = Router(tags=["puzzles"])


class PuzzleChoice(Schema):
    theme: Pattern | None = None


class MistakeChoice(Schema):
    game: str | None = None


class ChosenCell(Schema):
    row: StrictInt
    col: StrictInt


class RushTurn(Schema):
    turn: StrictInt


class RushCell(RushTurn, ChosenCell):
    pass


# For a request without a body.
_ANY_THEME, _ANY_GAME = PuzzleChoice(), MistakeChoice()


@router.post("/puzzles/next")
def next_puzzle(request: HttpRequest, choice: PuzzleChoice = _ANY_THEME) -> shapes.Puzzle:
    player = ensure_player(request)
    return lookup.describe(choosing.next_for(player, caller_of(request), pattern=choice.theme))


@router.get("/puzzles/{code}")
def get_puzzle(request: HttpRequest, code: str) -> shapes.Puzzle:
    return lookup.described_for(player_of(request), code)


@router.post("/puzzles/{code}/answer")
def answer_puzzle(request: HttpRequest, code: str, cell: ChosenCell) -> shapes.Marking:
    question = lookup.question_for(player_of(request), code)
    player = ensure_player(request)
    return marking.mark(question, player, (cell.row, cell.col), caller_of(request))


@router.post("/mistakes/next")
def next_mistake(request: HttpRequest, choice: MistakeChoice = _ANY_GAME) -> shapes.Puzzle:
    player, caller = player_of(request), caller_of(request)
    if player is None:
        raise mistakes.none_left()
    if choice.game is None:
        return lookup.describe(mistakes.next_for(player, caller))
    return lookup.describe(mistakes.of_game(player, choice.game, caller))


@router.get("/rush")
def get_rush(request: HttpRequest) -> shapes.Rush:
    return rush.describe(rush.required(player_of(request)))


@router.post("/rush")
def begin_rush(request: HttpRequest) -> shapes.Rush:
    player = ensure_player(request)
    return rush.describe(rush.begin(player, caller_of(request)))


@router.post("/rush/answer")
def answer_in_rush(request: HttpRequest, cell: RushCell) -> shapes.Rush:
    running = rush.required(player_of(request))
    return rush.answer(running, cell.turn, (cell.row, cell.col), caller_of(request))


@router.post("/rush/end")
def end_rush(request: HttpRequest, moment: RushTurn) -> shapes.Rush:
    return rush.describe(rush.end(rush.required(player_of(request)).player, moment.turn))
