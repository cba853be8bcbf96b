"""Cookies named for this site, beside Django's own.

A browser shares its cookies among all the ports of a host, so any other Django site there may
replace `sessionid` and `csrftoken`. Ours therefore carry the port in their names, which neither
a new secret key nor a restore changes. Django and programs still see only the usual names.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from http.cookies import Morsel
from typing import Any

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.http.request import split_domain_port
from django.utils.cache import patch_vary_headers

from games.players import sessions

_SESSION, _CSRF, _MESSAGES = "minesweeper_session", "minesweeper_csrf", "minesweeper_messages"


class Jar:
    """The cookies that a client sent to `host`."""

    def __init__(self, host: str, cookies: Mapping[str, str]) -> None:
        self.sent = dict(cookies)
        self._port = split_domain_port(host)[1]

    def name(self, kind: str) -> str:
        return f"{kind}_{self._port}" if self._port else kind

    def own(self, kind: str) -> str | None:
        return self.sent.get(self.name(kind))

    def session_keys(self) -> list[str]:
        """Those worth trying: ours first, and last those of ports that the site may have left."""
        keys = self._values(_SESSION, settings.SESSION_COOKIE_NAME)
        if len(keys) > 1:  # A lone key is looked up later anyway.
            with suppress(OperationalError, InterfaceError):  # That look-up reports the outage.
                return sessions.live_among(keys)
        return keys[:1]

    def csrf_secrets(self) -> list[str]:
        return self._values(_CSRF, settings.CSRF_COOKIE_NAME)

    def _values(self, kind: str, usual_name: str) -> list[str]:
        names = [self.name(kind), usual_name, *(n for n in self.sent if n.startswith(kind))]
        values = (self.sent.get(name, "") for name in names)
        return list(dict.fromkeys(filter(str.isalnum, values)))


class SiteCookiesMiddleware:
    """Translates between the two sets of names. It goes before the session and CSRF middleware."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        jar = Jar(request.META.get("HTTP_HOST", ""), request.COOKIES)
        request.cookie_jar = jar  # type: ignore[attr-defined]
        keys = jar.session_keys()
        _present(request, settings.SESSION_COOKIE_NAME, keys[0] if keys else None)
        _present(request, CookieStorage.cookie_name, jar.own(_MESSAGES))
        if secret := jar.own(_CSRF):
            _present(request, settings.CSRF_COOKIE_NAME, secret)

        response = self.get_response(request)

        _set_session(jar, request, response, keys)
        _set_csrf(jar, response)
        if messages := response.cookies.pop(CookieStorage.cookie_name, None):
            _copy(messages, response, jar.name(_MESSAGES))
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        """A program echoes `csrftoken`, which may be another site's by now. It proves as much."""
        secrets = request.cookie_jar.csrf_secrets()  # type: ignore[attr-defined]
        if secrets and (echoed := _echoed_token(request, is_in_doubt=len(secrets) > 1)) in secrets:
            _present(request, settings.CSRF_COOKIE_NAME, echoed)


def _present(request: HttpRequest, name: str, value: str | None) -> None:
    if value is None:
        request.COOKIES.pop(name, None)
    else:
        request.COOKIES[name] = value


def _echoed_token(request: HttpRequest, *, is_in_doubt: bool) -> str | None:
    with suppress(UnreadablePostError):
        if is_in_doubt and (field := request.POST.get("csrfmiddlewaretoken")):
            return field
    return request.META.get(settings.CSRF_HEADER_NAME)


def _set_session(jar: Jar, request: HttpRequest, response: HttpResponse, keys: list[str]) -> None:
    session, usual_name, own = request.session, settings.SESSION_COOKIE_NAME, jar.own(_SESSION)
    assert isinstance(session, sessions.SessionStore)
    live = keys if session.found else []
    from_django = response.cookies.pop(usual_name, None)
    key = from_django.value if from_django else session.session_key
    if key:
        is_new_to_the_jar = session.found and key != own and response.status_code < 500
        if not (from_django or session.renewed or is_new_to_the_jar):
            return
        if own and own != key and own not in live:
            # Perhaps it belongs to another copy of the game, which takes turns on this port.
            _set_session_cookie(response, f"{jar.name(_SESSION)}_other", own)
    elif not session.found:
        return  # Only a logout deletes: the key may be another site's, or replaced by a login.

    _set_session_cookie(response, jar.name(_SESSION), key)
    # A program knows only `sessionid`. It sends none of our names, or begins a session with no
    # `Origin`, which a browser never does.
    begins_without_origin = from_django and "Origin" not in request.headers
    is_program = not own and (begins_without_origin or not jar.own(_CSRF))
    if jar.sent.get(usual_name) in (None, own, *live) or is_program:
        _set_session_cookie(response, usual_name, key)
    patch_vary_headers(response, ["Cookie"])


def _set_session_cookie(response: HttpResponse, name: str, key: str | None) -> None:
    response.set_cookie(
        name,
        key or "",
        max_age=settings.SESSION_COOKIE_AGE if key else 0,
        path=settings.SESSION_COOKIE_PATH,
        domain=settings.SESSION_COOKIE_DOMAIN,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=settings.SESSION_COOKIE_HTTPONLY,
        samesite=settings.SESSION_COOKIE_SAMESITE,
    )


def _set_csrf(jar: Jar, response: HttpResponse) -> None:
    usual_name, own = settings.CSRF_COOKIE_NAME, jar.own(_CSRF)
    if cookie := response.cookies.get(usual_name):
        if cookie.value != own:
            _copy(cookie, response, jar.name(_CSRF))
        if own and jar.sent.get(usual_name) not in (None, own):  # Another site has set it.
            del response.cookies[usual_name]


def _copy(cookie: Morsel[str], response: HttpResponse, name: str) -> None:
    response.cookies[name] = cookie.value
    response.cookies[name].update(cookie)
