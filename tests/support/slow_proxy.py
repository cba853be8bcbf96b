"""A TCP proxy on loopback that delays, cuts or silences the connections through it."""

import asyncio
import re
import threading
import time
from contextlib import suppress

_REQUEST_LINE = re.compile(rb"([A-Z]+ /\S*) HTTP/1\.1\r\n")
_EMPTY_PAGE = "Content-Type: text/html\r\nContent-Length: 1\r\n\r\n "


class SlowProxy:
    """Use it as a context manager. `round_trip` is the added delay, in seconds."""

    def __init__(self, port, *, round_trip=0.15):
        self.round_trip = round_trip
        self.answers = {}
        self._target = port
        self._writers = set()
        self._silenced = set()
        self._requests = []
        self._is_down = False
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *exception):
        self._run(self._shut_down())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self):
        """Close every open connection, losing whatever was on its way."""
        self._run(self._abort_all())

    def go_down(self):
        """Cut every connection, and each new one, as a tunnel does."""
        self._is_down = True
        self.cut()

    def come_up(self):
        self._is_down = False

    def answer(self, prefix, status, *, after=0):
        """Give the paths that begin so an empty page, in the server's place."""
        self.answers[prefix] = after, f"HTTP/1.1 {status}\r\n{_EMPTY_PAGE}".encode()

    def take_requests(self):
        """The method and path of each HTTP request since the last call, sockets included."""
        taken, self._requests = self._requests, []
        return taken

    def silence(self):
        """Let every open connection swallow its data without closing, as a dead link does."""
        self._silenced |= self._writers.copy()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    async def _abort_all(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _shut_down(self):
        self._listener.close()
        await self._abort_all()
        await asyncio.gather(*(asyncio.all_tasks() - {asyncio.current_task()}))

    async def _relay(self, from_client, to_client):
        if self._is_down:
            to_client.transport.abort()
            return
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
        except OSError:
            to_client.close()
            return
        self._writers |= {to_client, to_server}
        await asyncio.gather(
            self._pipe(from_client, to_server, to_client),
            self._pipe(from_server, to_client, to_server),
        )
        self._writers -= {to_client, to_server}

    def _answers_itself(self, path, to_client):
        for prefix, (seconds, response) in self.answers.copy().items():
            if path.startswith(prefix):
                self._loop.call_later(seconds, to_client.write, response)
                return True
        return False

    async def _pipe(self, reader, writer, back):
        in_transit = asyncio.Queue()

        async def deliver():
            while chunk := await in_transit.get():
                due, data = chunk
                await asyncio.sleep(due - time.monotonic())
                if writer not in self._silenced and not writer.is_closing():
                    writer.write(data)
            writer.close()

        delivery = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(65536):
                if request := _REQUEST_LINE.match(data):
                    self._requests.append(request[1].decode())
                    if self._answers_itself(request[1].decode().split()[1], back):
                        continue
                in_transit.put_nowait((time.monotonic() + self.round_trip / 2, data))
        in_transit.put_nowait(None)
        await delivery
