"""The server's clock, for pages whose device has slept or had its own clock set."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from ninja import Router

from games import clock

router = Router(tags=["clock"])


@router.get("/time")
def get_time(request: HttpRequest, response: HttpResponse) -> dict[str, int]:
    add_never_cache_headers(response)
    return {"now_ms": clock.now_ms()}
