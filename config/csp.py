from contextlib import suppress

from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase

from games.common import links


class SocketOriginCSPMiddleware(CSPMiddleware):
    """Names this site's socket origin, since some browsers leave it out of `'self'`."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        with suppress(DisallowedHost):
            host = request.get_host()
            # A policy has no way to write an IPv6 address.
            if not report_only and not host.startswith("["):
                origin = f"{'wss' if links.scheme(request) == 'https' else 'ws'}://{host}"
                parts.update = {"connect-src": [origin], **(parts.update or {})}
        return parts
