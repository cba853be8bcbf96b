"""Runs one Daphne process per listening socket, and keeps them running."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from importlib import import_module
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import django
from django.conf import settings

from games.runtime import pool

logger = logging.getLogger(__name__)

STOP_SECONDS = 8
# A worker that dies as it starts must not be restarted in a tight loop.
RESTART_SECONDS = 0.5
_COLLECTIONS_BEFORE_A_FULL_ONE = 50


def serve(listener: socket.socket, on_ready: Callable[[], None] = lambda: None) -> None:
    """Serve in this process until it is told to stop."""
    # Imported late: the application lists the static files as it loads.
    from config.asgi import application
    from config.server.daphne_server import BoundedServer

    allow_many_sockets()
    _prepare_for_short_pauses()
    BoundedServer(application, listener, on_ready).run()
    pool.stop()


def _prepare_for_short_pauses() -> None:
    """A full collection of garbage stops every thread for as long as it walks what is alive."""
    import_module(settings.ROOT_URLCONF)  # What is loaded before serving is left out of that walk.
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _COLLECTIONS_BEFORE_A_FULL_ONE)


def supervise(listeners: list[socket.socket], on_ready: Callable[[], None]) -> None:
    """The sockets stay open here, so that connections wait for a worker that is restarting."""
    stopping = threading.Event()
    for number in signal.SIGTERM, signal.SIGINT:
        signal.signal(number, lambda *_: stopping.set())
    workers = {listener: _start(listener) for listener in listeners}
    on_ready()
    try:
        while not stopping.is_set():
            wait([worker.sentinel for worker in workers.values()], timeout=0.2)
            for listener, worker in workers.items():
                if not worker.is_alive() and not stopping.wait(RESTART_SECONDS):
                    logger.warning("Worker %s ended (%s). Restarting.", worker.pid, worker.exitcode)
                    workers[listener] = _start(listener)
    finally:
        _stop(list(workers.values()))


def _start(listener: socket.socket) -> BaseProcess:
    worker = multiprocessing.get_context("spawn").Process(target=_work, args=[listener])
    worker.start()
    return worker


def _stop(workers: list[BaseProcess]) -> None:
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        if worker.is_alive():
            logger.warning("Worker %s did not stop in time, and was killed.", worker.pid)
            worker.kill()


def _work(listener: socket.socket) -> None:
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    django.setup()
    serve(listener)


def _stop_with_supervisor() -> None:
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)


def allow_many_sockets() -> None:
    """Many systems start a process with room for only 256 or 1,024 open files."""
    try:
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    except (ImportError, ValueError, OSError):
        logger.info("The limit on open files could not be raised.")
