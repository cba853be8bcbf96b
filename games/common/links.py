"""Addresses to hand to other people, which must work on their devices too."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.templatetags.static import static


def origin(request: HttpRequest) -> str:
    """The scheme, host and port at which others find this site, without a final slash."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    host = request.get_host()
    # A port forwarded into a container is not reached on loopback, and the container's own
    # address would be of no use to anybody.
    came_from_here = _is_this_machine(request.META["SERVER_NAME"])
    if (
        settings.NETWORK_ADDRESSES
        and came_from_here
        and _is_this_machine(split_domain_port(host)[0])
    ):
        return f"http://{settings.NETWORK_ADDRESSES[0]}:{request.get_port()}"
    return f"{scheme(request)}://{host}"


def absolute(request: HttpRequest, path: str) -> str:
    return origin(request) + path


def scheme(request: HttpRequest) -> str:
    """As the browser sees it. Not for security: any client may claim to come through a tunnel."""
    claimed = request.headers.get("X-Forwarded-Proto", "").partition(",")[0].strip()
    return "https" if request.is_secure() or claimed == "https" else "http"


def unknown_origin(request: HttpRequest) -> str | None:
    """The address of the page that made this request, unless it is one of ours."""
    ours = (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
    sent = request.headers.get("Origin")
    return None if sent in ours else sent


def is_fingerprinted(static_file: str) -> bool:
    """Whether its address changes with its content: not under DEBUG, nor before it is collected."""
    return not static(static_file).endswith(static_file)


def _is_this_machine(host: str) -> bool:
    """Whether the name means, to each device, that device itself."""
    try:
        address = ip_address(host.strip("[]").removeprefix("::ffff:"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
