"""The server's clock, for pages whose device has slept or had its own clock set."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from ninja import Router
from typing_extensions import TypedDict

from games import clock

router = Router(tags=["clock"])


class Time(TypedDict):
    now_ms: int


@router.get("/time")
def get_time(request: HttpRequest, response: HttpResponse) -> Time:
    add_never_cache_headers(response)
    return {"now_ms": clock.now_ms()}
