"""The settings of outgoing mail."""

import re
from email.utils import parseaddr
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

_NAME = re.compile(r"[a-z0-9.-]*[a-z][a-z0-9-]*", re.IGNORECASE)


def server(url: str) -> dict[str, Any]:
    found: dict[str, Any] = environ.Env.email_url_config(url)
    if not found["EMAIL_HOST"]:
        raise ImproperlyConfigured("EMAIL_URL must name a host.")
    if not f"{found['EMAIL_HOST_USER']}{found['EMAIL_HOST_PASSWORD']}".isascii():
        raise ImproperlyConfigured("EMAIL_URL's user and password must be ASCII: Python needs it.")
    return found


def sender(given: str, hosts: list[str]) -> str:
    """By default, at the last of the hosts that is a name: the most public one."""
    if not given:
        names = [host.lstrip(".") for host in hosts if _NAME.fullmatch(host)]
        return f"minesweeper@{names[-1]}"
    if "\n" in given or not re.fullmatch(r"\S+@\S+", parseaddr(given)[1]):
        raise ImproperlyConfigured(f"EMAIL_FROM must be an e-mail address, not {given!r}.")
    return given
