"""Opens the sockets that the server listens on."""

import socket
import sys
from functools import partial

# Twisted's default of 50 turns connections away when a crowd reconnects.
_BACKLOG = 4096


def listen(host: str, port: int, count: int = 1) -> list[socket.socket]:
    """One socket per worker, all on one port."""
    create = partial(
        socket.create_server,
        family=socket.AF_INET6 if ":" in host else socket.AF_INET,
        backlog=_BACKLOG,
        dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
    )
    # Bound alone first even for several: a shared port would quietly join another server's.
    alone = create((host, port))
    if count == 1 or not _kernel_spreads_connections():
        return [alone, *(alone.dup() for _ in range(count - 1))]  # A free worker takes the next.
    with alone:
        port = alone.getsockname()[1]
    return [create((host, port), reuse_port=True) for _ in range(count)]


def _kernel_spreads_connections() -> bool:
    """macOS has the option too, but gives every connection to one socket."""
    return sys.platform == "linux" and hasattr(socket, "SO_REUSEPORT")
