"""Shows that what somebody received says nothing of the hidden mines.

Searching the bytes for a layout would miss any encoding that the search had not thought of. So
the same scene is played on two layouts that differ only where nobody has looked, and the two
recordings must be the same, apart from ids, clocks and CSRF tokens.
"""

import html
import re
from urllib.parse import urljoin, urlsplit

from games.replays import formats
from tests.support.visitor import cells_marked

# An `intermediate` board that opens a small area from (0, 0).
LAYOUT = [
    ".....*..........",
    "....*...........",
    ".....*....*.....",
    ".....*.........*",
    "*.....*.........",
    "................",
    "..*....*.*......",
    "............**..",
    ".........*....**",
    "**......*..*..**",
    "....*.**.......*",
    "...........*....",
    ".*........*.....",
    "..........*.....",
    "*.*.........***.",
    "**.*.*..*.......",
]
GAME_PATHS = (
    *("/games/{}/", "/games/{}/replay/", "/api/games/{}", "/api/games/{}/replay"),
    *("/api/games/{}/timeline", "/api/games/{}/result", "/api/games/{}/probabilities?move=0"),
    *("/api/games/{}/explanation", "/api/games/{}/pointer"),
    *(f"/api/games/{{}}/export?format={format}" for format in ("evf", "rawvf", "mbf")),
)

_VARYING = [
    r'(?<=_ms":) ?\d+',
    r'(?<=<time datetime=")[^"]+',
    r'(?<=csrfmiddlewaretoken" value=")\w+',
    r"(?<=csrftoken=)\w+; expires=[^;\n]+",
    r"(?<=127\.0\.0\.1:)\d+",
    r"(?im)^(date|expires|content-length): .*$",
]


class Recording:
    """Every HTTP response that a visitor gets from now on, and the frames of its sockets."""

    def __init__(self, visitor):
        self.parts = []
        self.sockets = []
        visitor.http.event_hooks["response"] = [self._keep]

    def listen(self, socket):
        """Add a socket that keeps the `frames` it has read."""
        self.sockets.append(socket)
        return socket

    def text(self, *ids):
        # The count of watchers is sent on a timer, so its place among the frames varies.
        frames = [f for s in self.sockets for f in s.frames if '"type":"watchers"' not in f]
        return masked("\n".join([*self.parts, *frames]), *ids)

    def _keep(self, response):
        # Each process lists the directives of its security policy in an order of its own.
        headers = "\n".join(
            f"{name}: {'; '.join(sorted(value.split('; ')))}"
            for name, value in response.headers.items()
        )
        self.parts.append(f"{response.status_code}\n{headers}\n{_body_of(response)}")


def _body_of(response):
    """An export has clocks in its bytes, and tells the whole layout anyway."""
    data = response.read()
    if response.headers.get("Content-Type") != "application/octet-stream":
        return data.decode()
    layout = formats.read_layout(data) if formats.is_layout(data) else formats.read(data).layout
    return "\n".join(layout.to_lines())


def crawl(visitor, paths):
    """Fetch these, and every page of the site that they lead to."""
    queue = list(paths)
    for path in queue:
        assert len(queue) < 500, f"These links seem to have no end: {queue[-5:]}"
        page = visitor.get(path)
        for link in re.findall(r'<a [^>]*href="([^"#]+)', page.text):
            link = urljoin(path, html.unescape(link))
            # The leaderboards' filters combine into hundreds of pages.
            is_skipped = re.search(r"^/accounts/|^/leaderboards/.*[?]", link)
            if not (urlsplit(link).netloc or is_skipped or link in queue):
                queue.append(link)


def masked(text, *ids):
    for pattern in [*map(re.escape, ids), *_VARYING]:
        text = re.sub(pattern, "_", text)
    return text


def steady(text):
    """Without what depends on the timing of the requests themselves."""
    text = re.sub(r"<time .*?</time>|(now|(a|\d+)\W+(second|minute)s? ago)</span>", "_", text)
    return re.sub(r'(?<="watchers":) ?\d+', "_", text).splitlines()


def twin_of(layout, board):
    """A layout that shows the same `board`, with every mine moved that no open cell touches."""
    seen = cells_marked(board, "012345678X")
    near = {(row + dr, col + dc) for row, col in seen for dr in (-1, 0, 1) for dc in (-1, 0, 1)}
    mines = [cell for cell in cells_marked(layout, "*") if cell not in near]
    safe = [cell for cell in cells_marked(layout, ".") if cell not in near]
    assert 0 < len(mines) <= len(safe), "Too much of the board is open to move its mines."
    twin = [list(line) for line in layout]
    for (mine_row, mine_col), (row, col) in zip(mines, safe, strict=False):
        twin[mine_row][mine_col], twin[row][col] = ".", "*"
    return ["".join(line) for line in twin]
