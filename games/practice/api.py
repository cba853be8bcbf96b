from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from ninja import Router

from games.core.schemas import BoardChoice
from games.players import quotas
from games.players.identity import player_of
from games.practice import shell, stock
from games.practice.shapes import Kit, Shelf, Stock
from games.practice.views import KEPT_SECONDS
from games.runtime import background
from games.runtime.callers import caller_of

router = Router(tags=["practice"])


@router.get("/practice")
def get_kit(request: HttpRequest) -> Kit:
    return shell.kit()


@router.get("/practice/stock")
def get_stock(request: HttpRequest, response: HttpResponse) -> Stock:
    found = background.wait_for(stock.for_every_preset)
    # One stock is as good as another, and a browser without a service worker keeps it this way.
    patch_cache_control(response, private=True, max_age=KEPT_SECONDS)
    return found


@router.get("/practice/boards")
def get_boards(
    request: HttpRequest,
    difficulty: str | None = None,
    rows: int | None = None,
    cols: int | None = None,
    mines: int | None = None,
) -> Shelf:
    choice = BoardChoice(difficulty=difficulty, rows=rows, cols=cols, mines=mines, no_guess=True)
    board = choice.board()
    quotas.check_analysis(request, player_of(request))
    return background.wait_for(stock.fresh_shelf, board, caller_of(request))
