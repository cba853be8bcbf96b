"""Reads the environment for `settings`, and refuses a bad value by name."""

import json
import math
import os
import re
import socket
import tempfile
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import ifaddr
from django.core.exceptions import ImproperlyConfigured
from django.core.management.utils import get_random_secret_key
from platformdirs import user_data_path

_SWITCH = {"on": True, "true": True, "yes": True, "1": True}
_SWITCH |= {"off": False, "false": False, "no": False, "0": False}
_HOST = r"(?:[a-z0-9-]+\.)*[a-z0-9-]+\.?|\[[0-9a-f:.]+\]"
EVERY_INTERFACE = ("0.0.0.0", "::")
# Those of containers, virtual machines and VPNs, which a friend in the same room cannot reach.
_VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge|cni|docker|lx[cd]|podman|tailscale|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)|virtual",
    re.IGNORECASE,
)


def text(name: str, default: str = "") -> str:
    # Not django-environ's reader, which takes a secret starting with `$` for a variable's name.
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def secrets(name: str) -> list[str]:
    """Separated by commas, or a JSON list, for those that hold one."""
    value = text(name)
    if not value.startswith('["'):
        return list(filter(None, map(str.strip, value.split(","))))
    with suppress(ValueError):
        if all(isinstance(each, str) and each for each in json.loads(value)):
            return list(json.loads(value))
    raise ImproperlyConfigured(f"{name} starts like a JSON list of strings, but is not one.")


def choice(name: str, *options: str) -> str:
    """One of `options`; the first is the default."""
    value = text(name, options[0]).lower()
    if value not in options:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(options)}, not {value!r}.")
    return value


def switch(name: str, *, default: bool) -> bool:
    return _SWITCH[choice(name, *_SWITCH)] if text(name) else default


def count(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def number(name: str, default: float) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(text(name, str(default)))) < math.inf:
            return value
    raise ImproperlyConfigured(f"{name} must be a number, 0 or more, not {text(name)!r}.")


def url(name: str, *schemes: str, many_hosts: bool = False) -> str:
    value = text(name)
    if value and not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        # The value is left out: it may hold a password.
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}.")
    try:
        if not many_hosts:
            urlsplit(value).port  # noqa: B018 - raises for a malformed host or port
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} has a malformed host or port. In a password, percent-encode any punctuation."
        ) from None
    return value


def public_url() -> str:
    value = url("PUBLIC_URL", "https", "http").rstrip("/")
    if value and not re.fullmatch(rf"https?://({_HOST})(:[0-9]+)?", value, re.ASCII | re.I):
        raise ImproperlyConfigured(
            "PUBLIC_URL must be a scheme and an ASCII host with no path, like https://example.org."
        )
    return value.lower().removesuffix(":443" if value.startswith("https:") else ":80")


def allowed_hosts() -> list[str]:
    """Django takes any pattern, and silently matches nothing with a malformed one."""
    hosts = []
    for word in words("ALLOWED_HOSTS"):
        host = word.lower().removesuffix(".")
        with suppress(ValueError):
            host = bracketed(str(ip_address(host)))
        if not re.fullmatch(rf"\*|\.?({_HOST})", host):
            raise ImproperlyConfigured(
                f"ALLOWED_HOSTS takes ASCII names like example.org or .example.org, not {word!r}. "
                "An address with a scheme or a port goes in PUBLIC_URL."
            )
        hosts.append(host)
    return hosts


def data_dir() -> Path:
    path = Path(text("DATA_DIR") or user_data_path("minesweeper-live", appauthor=False))
    path = path.expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {path} as the data directory: {error.strerror}."
        ) from None
    return path


def secret_key(directory: Path, *, must_be_given: bool) -> str:
    if given := text("SECRET_KEY"):
        return given
    if must_be_given:
        raise ImproperlyConfigured(
            "Set SECRET_KEY: with DATABASE_URL or REDIS_URL, every process must share one."
        )
    path = directory / "secret_key"
    try:
        if not path.exists():
            _generate_key(path)
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {path}: {error.strerror}.") from None
    if not key:
        raise ImproperlyConfigured(
            f"{path} is empty. Put the key back, or delete it for a new one."
        )
    return key


def _generate_key(path: Path) -> None:
    """Linked into place whole, so that two first starts agree on one key."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(get_random_secret_key())
        draft.flush()
        os.fsync(draft.fileno())
        os.link(draft.name, path)


def sqlite(directory: Path) -> dict[str, Any]:
    synchronous = choice("SQLITE_SYNCHRONOUS", "normal", "full")
    pragmas = [
        "journal_mode=WAL",
        f"synchronous={synchronous}",
        # On macOS a plain sync stops at the drive's cache. Other systems ignore these two.
        f"fullfsync={synchronous == 'full'}",
        "checkpoint_fullfsync=True",
    ]
    return {
        "ENGINE": "config.backends.sqlite3",
        "NAME": directory / "minesweeper.sqlite3",
        "OPTIONS": {
            # A deferred transaction that reads and then writes fails at once when it is locked out.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in pragmas),
        },
    }


def postgresql(database_url: str) -> dict[str, Any]:
    from config.postgresql import settings_for  # Late, as SQLite's users need not load the driver.

    return settings_for(database_url, pool_size=count("DATABASE_POOL_SIZE", 12))


def bracketed(host: str) -> str:
    """A host as it stands in a URL."""
    return f"[{host}]" if ":" in host else host


def machine_addresses() -> list[str]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [address if isinstance(address, str) else address[0] for address in found]


def network_addresses(bind_host: str) -> list[str]:
    """Where others reach a server that listens on every interface, the likeliest first."""
    if bind_host not in EVERY_INTERFACE:
        return []
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL_ADAPTER.search(adapter.nice_name))
        for ip in adapter.ips:
            address = ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            is_served = address.version == 4 or bind_host == "::"
            if is_served and not (address.is_loopback or address.is_link_local):
                found.append((is_virtual, address.version, bracketed(str(address))))
    return [address for *_, address in sorted(found, key=lambda entry: entry[:2])]


def hosts_reaching(bind_host: str) -> list[str]:
    """The names under which a server that listens on `bind_host` is visited."""
    hosts = ["localhost", "127.0.0.1", "::1", bind_host]
    if bind_host in EVERY_INTERFACE:
        name = socket.gethostname().lower()
        hosts += [name, f"{name.partition('.')[0]}.local", *machine_addresses()]
    return list(dict.fromkeys(map(bracketed, hosts)))
