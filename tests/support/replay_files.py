"""Makes replay files as other programs write them, without the project's own writers.

A move is `(kind, row, col, ms)`. AVF and MVF keep hundredths of a second, so times are rounded down
there. RMV and MVF keep the start to the second. MVF holds 32 x 32 cells and 1,023 seconds at most.
"""

import math
import random
import struct
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from games.engine import rules
from games.engine.grid import each
from games.engine.layout import Layout
from games.engine.state import Action, Kind, State, Status

FORMATS = ("avf", "rmv", "evf", "mvf", "rawvf")
ENDED_AT = datetime(2019, 3, 9, 14, 30, 15, tzinfo=UTC)

LINES = [
    "*.*......",
    ".........",
    ".........",
    ".........",
    "........*",
    ".......*.",
]
WIN = [
    ("reveal", 3, 3, 0),
    ("flag", 0, 0, 400),
    ("flag", 0, 1, 650),
    ("unflag", 0, 1, 900),
    ("chord", 1, 0, 1300),
    ("reveal", 5, 8, 2000),
]
LOSS = [("reveal", 3, 3, 0), ("flag", 0, 1, 500), ("chord", 1, 0, 1000)]

_CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}
_BUTTONS = {"reveal": "lc lr", "flag": "rc rr", "unflag": "rc rr", "chord": "lc rc lr rr"}


class Game(NamedTuple):
    state: State
    events: list
    time_ms: int
    started_at: datetime
    player: bytes

    @property
    def won(self):
        return self.state.status is Status.WON

    @property
    def mines(self):
        return [self.state.grid.position(cell) for cell in each(self.state.layout.mines)]


def made(
    format,
    layout_lines=LINES,
    moves=WIN,
    ended_at=ENDED_AT,
    player="Ada",
    *,
    events=None,
    **options,
):
    """`events`, as `(ms, name, x, y)`, replace those that would play the moves.

    `player` may be bytes. The options are `marks`, and for some formats `mode` and `version`.
    """
    if format in ("avf", "mvf"):
        moves = [(kind, row, col, ms // 10 * 10) for kind, row, col, ms in moves]
    time_ms = moves[-1][3] if moves else 0
    game = Game(
        folded(layout_lines, moves),
        events_of(moves) if events is None else events,
        time_ms,
        ended_at.astimezone(UTC) - timedelta(milliseconds=time_ms),
        player if isinstance(player, bytes) else player.encode(),
    )
    maker = {"avf": _avf, "rmv": _rmv, "evf": _evf, "mvf": _mvf, "rawvf": _rawvf}[format]
    return maker(game, **options)


def actions_of(layout, moves):
    return [Action(Kind(kind), layout.grid.cell(row, col), ms) for kind, row, col, ms in moves]


def folded(layout_lines, moves):
    layout = Layout.from_lines(layout_lines)
    start = State(layout.grid, layout.mines.bit_count(), layout=layout)
    return rules.fold(start, actions_of(layout, moves))


def events_of(moves):
    """Each click is in the middle of its cell, and the pointer glides from one to the next."""
    events = []
    for kind, row, col, ms in moves:
        x, y = col * 16 + 8, row * 16 + 8
        if events and ms - events[-1][0] >= 40:
            then, _, from_x, from_y = events[-1]
            for step in 1, 2, 3:
                at = (then + (ms - then) * step // 4) // 10 * 10
                place = from_x + (x - from_x) * step // 4, from_y + (y - from_y) * step // 4
                events.append((at, "mv", *place))
        events += [(ms, name, x, y) for name in _BUTTONS[kind].split()]
    return events


def _avf(game, marks=False, version=52):
    grid, began = game.state.grid, game.started_at
    ended = began + timedelta(milliseconds=game.time_ms)
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}
    size = grid.cols, grid.rows, game.state.mines
    level = {(8, 8, 10): 0, (16, 16, 40): 1, (30, 16, 99): 2}.get(size, 3)

    def clock(when):
        return f"{when:%H:%M:%S}:7{when.microsecond // 1000:03}"

    data = bytes((version, 17, 15, 18, 11, level + 3))
    results = f"[{level}|"
    if level == 3:
        data += struct.pack(">BBH", grid.cols - 1, grid.rows - 1, game.state.mines)
        results += "W{}H{}M{}|".format(*size)
    # The month and the year came with version 0.46, and the skin with 0.47.
    results += f"{began.day}.{began.month}.{began.year}." if version >= 46 else f"{began.day}."
    results += f"{clock(began)}|{ended.day}.{clock(ended)}|"
    results += f"B{game.state.layout.bbbv}T{game.time_ms / 1000 + 1:.2f}]"
    data += b"".join(bytes((row + 1, col + 1)) for row, col in game.mines)
    data += b"\x07" * 24 + bytes((17 if marks else 127, 56)) + results.encode() + b"\x07\x07"
    for ms, name, x, y in [(0, "mv", 8, 8), *game.events]:
        seconds, x, y = ms // 1000 + 1, x & 0xFFFF, y & 0xFFFF
        data += bytes((codes[name], x >> 8, seconds & 255, x & 255, ms % 1000 // 10))
        data += bytes((y >> 8, seconds >> 8, y & 255))
    data += bytes(8) + b"cs=" + b"\x07" * 16 + b"\r"
    if version >= 47:
        data += f"RealTime: {game.time_ms / 1000:.2f}\rSkin: 3.1\r".encode()
    return data + game.player + f"\rMinesweeper Arbiter 0.{version}.".encode()


def _rmv(game, marks=False, mode=0, version=2):
    grid, bbbv, began = game.state.grid, game.state.layout.bbbv, int(game.started_at.timestamp())
    # It starts with the first release, and lists the flags that stood by then.
    start = next((n for n, event in enumerate(game.events) if event[1] == "lr"), 0)
    flags = {}
    for _, name, x, y in game.events[:start]:
        if name == "rc" and not flags.pop((x // 16, y // 16), False):
            flags[x // 16, y // 16] = True
    left, top = (12, 56) if version == 1 else (0, 0)

    credits = b"Vienna Minesweeper - made for a test."
    names = struct.pack(">HB", 1, len(game.player)) + game.player
    board = struct.pack(">IBBH", began, grid.cols, grid.rows, game.state.mines)
    board += b"".join(bytes((col, row)) for row, col in game.mines)
    early = len(flags).to_bytes(2) + b"".join(map(bytes, flags))
    settings = bytes((marks, not game.state.used_flags, mode, 3))
    video = b"".join(
        struct.pack(">BIHH", _CODES[name], ms << 8, (x + left) & 0xFFFF, (y + top) & 0xFFFF)
        for ms, name, x, y in game.events[start:]
    )
    video += bytes((16 if game.won else 15,)) + game.time_ms.to_bytes(3)
    if version == 1:
        results = f"\nLEVEL:Custom#3BV:{bbbv}#NF:0#TIMESTAMP:{began:010}#\n".encode()
        head, parts = b"", [results, credits, names, board, early, settings + b"\x01"]
    else:
        settings += struct.pack("<HB", bbbv, 16)
        head, parts = b"\x01\x05", [credits, names, board, early, settings, bytes(2)]
    sizes = struct.pack(">6HIH", *map(len, parts), len(video), 0)
    body = sizes + b"".join(parts) + video
    return b"*rmv" + version.to_bytes(2) + head + (10 + len(head) + len(body)).to_bytes(4) + body


def _evf(game, marks=False, mode=0, version=3, program="元3.1.9"):
    grid, layout = game.state.grid, game.state.layout
    began = round(game.started_at.timestamp() * 1000) * 1000
    ended = began + game.time_ms * 1000
    bits = "".join(layout.to_lines()).replace(".", "0").replace("*", "1") + "0" * (-grid.size % 8)
    bitmap = int(bits, 2).to_bytes(len(bits) // 8)

    data = bytes((version, 0xE0 * game.won)) + bytes((0x80 * marks,)) * (version >= 3)
    data += struct.pack(">BBHBHH", grid.rows, grid.cols, game.state.mines, 16, mode, layout.bbbv)
    names = program.encode() + b"\0" + game.player + b"\0\0\0"
    if version < 4:
        data += game.time_ms.to_bytes(3) + names + f"{began}\0{ended}\0XX\0".encode()
        data += b"\0" * (version >= 2) + bitmap
        for ms, name, x, y in game.events:
            data += struct.pack(">B3sHH", _CODES[name], ms.to_bytes(3), x, y)
        return data + b"\xff"

    data += struct.pack(">I2sQQ", game.time_ms, b"XX", began, ended) + names
    data += bytes(2) + bitmap + bytes(2)
    then = from_x = from_y = 0
    for ms, name, x, y in game.events:
        while ms - then > 255:
            pause = min(ms - then, 0xFFFF)
            data, then = data + b"\xff" + pause.to_bytes(2), then + pause
        data += struct.pack(">BBhh", _CODES[name], ms - then, x - from_x, y - from_y)
        then, from_x, from_y = ms, x, y
    return data + bytes(3)


def _mvf(game, marks=False, mode=1):
    grid, layout, began = game.state.grid, game.state.layout, game.started_at
    data = b"\x11Minesweeper Clone\x092004-2005\x18" + b"Made for a test".ljust(24)
    data += b"\x11version 0.97 beta" + bytes(3)
    data += struct.pack(">BBH", began.month, began.day, began.year)
    data += bytes((began.hour, began.minute, began.second, 4, mode))
    data += struct.pack(">HB", game.time_ms // 1000, game.time_ms % 1000 // 10)
    data += struct.pack(">HH6xB", layout.bbbv, layout.solved_bbbv(game.state.opened), marks)
    data += struct.pack(">BBH", grid.cols, grid.rows, game.state.mines)
    data += b"".join(bytes((col + 1, row + 1)) for row, col in game.mines)
    key = 4321
    data += bytes((len(game.player),)) + game.player + key.to_bytes(2)
    data += len(game.events).to_bytes(3)

    places, held = _mvf_places(key), 0
    for ms, name, x, y in game.events:
        if name != "mv":
            button = 1 << "rml".index(name[0])
            held = held | button if name[1] == "c" else held & ~button
        sample = held | y << 3 | x << 12 | ms % 1000 // 10 << 21 | ms // 1000 << 28
        data += sum((sample >> n & 1) << at for n, at in enumerate(places)).to_bytes(5, "little")
    return data


def _mvf_places(key):
    """Clone shuffles the 40 bits of a sample by sorting 40 digits that follow from a key."""
    root, other = math.sqrt(key), math.sqrt(key + 1000)
    third = math.sqrt(root + 1000)
    waves = (
        math.cos(third + 1000),
        math.sin(math.sqrt(other)),
        math.cos(third),
        math.sin(math.sqrt(root) + 1000),
        math.cos(math.sqrt(other + 1000)),
    )
    digits = "".join(f"{round(abs(wave) * 10**8):08}" for wave in waves)
    return sorted(range(40), key=digits.__getitem__)


def _rawvf(game, marks=False, mode="Classic"):
    grid, layout = game.state.grid, game.state.layout
    lines = [
        f"Timestamp: {game.started_at.replace(tzinfo=None).isoformat()}",
        f"Width: {grid.cols}",
        f"Height: {grid.rows}",
        f"Mines: {game.state.mines}",
        f"Marks: {'On' if marks else 'Off'}",
        f"Mode: {mode}",
        f"Time: {game.time_ms / 1000:.3f}",
        f"3BV: {layout.bbbv}",
        "Board:",
        *(line.replace(".", "0") for line in layout.to_lines()),
        "Events:",
        *(
            f"{ms / 1000:.3f} {name} {x // 16 + 1} {y // 16 + 1} ({x} {y})"
            for ms, name, x, y in game.events
        ),
    ]
    if not game.state.ended:
        lines.append(f"{game.time_ms / 1000:.3f} nonstandard")
    head = b"RawVF_Version: Rev5\nProgram: Testsweeper\nPlayer: " + game.player + b"\n"
    return head + "".join(f"{line}\n" for line in lines).encode()


def random_game(rng, rows, cols, mines, slips=0.02):
    """The lines and moves of a game played to its end, with useless clicks and wrong flags."""
    marks = rng.sample("*" * mines + "." * (rows * cols - mines), rows * cols)
    lines = ["".join(marks[row * cols :][:cols]) for row in range(rows)]
    state, moves, ms = folded(lines, []), [], 0
    layout = state.layout
    while not state.ended:
        slipped = state.status is Status.PLAYING and rng.random() < slips
        cell = rng.choice(list(each(layout.safe & ~state.opened)))
        if slipped or rng.random() < 0.5:
            cell = rng.randrange(rows * cols)
        if state.opened >> cell & 1:
            kind = rng.choice(["chord", "chord", "reveal"])
        elif state.flags >> cell & 1:
            kind = "unflag"
        else:
            kind = "flag" if (marks[cell] == "*") != slipped else "reveal"
        if state.status is Status.PLAYING:
            ms += 10 * rng.randrange(30)
        moves.append((kind, *layout.grid.position(cell), ms))
        state = rules.play(state, Action(Kind(kind), cell, ms)).state
    return lines, moves


def mutations(count, seed):
    """Files in each format in turn, spoilt in one to three ways. The same seed gives the same."""
    rng = random.Random(seed)
    games = [
        (LINES, WIN),
        (LINES, LOSS),
        random_game(rng, 8, 8, 10, 0),
        random_game(rng, 9, 14, 20),
    ]
    versions = {"avf": [45, 52], "rmv": [1, 2], "evf": [1, 2, 3, 4]}
    files = {
        format: [
            made(format, *game, **options)
            for game in games
            for options in [{"version": n} for n in versions.get(format, [])] or [{}]
        ]
        for format in FORMATS
    }
    for number in range(count):
        data = whole = rng.choice(files[FORMATS[number % len(FORMATS)]])
        for _ in range(rng.choice([1, 1, 1, 2, 3])):
            data = _spoilt(rng, data, other=rng.choice(files[rng.choice(FORMATS)]))
        yield data[:-1] if data == whole else data


def _spoilt(rng, data, other):
    # Half of the damage falls on the header, where the counts and the lengths are.
    at = rng.randrange(rng.choice([min(len(data), 130), len(data)]) or 1)
    before, after = data[:at], data[at:]
    match rng.choice(["cut", "flip", "noise", "splice", "drop", "repeat", "huge", "digits"]):
        case "cut":
            return before
        case "flip":
            return before + bytes(byte ^ 1 << rng.randrange(8) for byte in after[:1]) + after[1:]
        case "noise":
            return before + rng.randbytes(4) + after[4:]
        case "splice":
            return before + other[rng.randrange(len(other)) :]
        case "drop":
            return before + after[rng.randint(1, 40) :]
        case "repeat":
            return before + after[: rng.randint(1, 40)] * rng.choice([1, 5, 200]) + after
        case "huge":
            count = rng.choice([b"\xff", b"\xff\xff", b"\x7f\xff\xff\xff", b"\0\0"])
            return before + count + after[len(count) :]
    return before + b"9" * rng.choice([1, 9, 5000]) + after
