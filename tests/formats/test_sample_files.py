"""Checks folders of files against their `games.json`: one made here, and `REPLAY_SAMPLES`."""

import json
import os
import random
from pathlib import Path

from games.engine.state import Status
from games.replays.formats import read
from tests.formats.checks import end_of, moves_of
from tests.support.imports import imported, result_of
from tests.support.replay_files import FORMATS, folded, made, random_game
from tests.support.visitor import Visitor


def figures(state, moves, clicks):
    layout = state.layout
    return {
        "layout": layout.to_lines(),
        "won": state.status is Status.WON,
        "time_ms": state.elapsed_ms,
        "bbbv": layout.bbbv,
        "solved_bbbv": layout.solved_bbbv(state.opened),
        "clicks": clicks,
        "moves": [list(move) for move in moves],
    }


def make_samples(folder):
    games = []
    for seed, format in enumerate(FORMATS):
        lines, moves = random_game(random.Random(seed), 16, 30, 99, slips=0.002)
        (folder / f"game.{format}").write_bytes(made(format, lines, moves))
        games.append({"file": f"game.{format}"} | figures(folded(lines, moves), moves, len(moves)))
    (folder / "games.json").write_text(json.dumps(games))
    return folder


def samples(tmp_path):
    """Each file's bytes, and what its folder says of it."""
    named = os.environ.get("REPLAY_SAMPLES")
    for folder in make_samples(tmp_path), *([Path(named)] if named else []):
        games = [game for game in json.loads((folder / "games.json").read_bytes()) if game["file"]]
        assert games, f"{folder} names no file"
        yield from (((folder / game["file"]).read_bytes(), game) for game in games)


def test_each_sample_reads_to_its_figures(tmp_path):
    for data, game in samples(tmp_path):
        recording = read(data)
        found = figures(end_of(recording), moves_of(recording), sum(recording.clicks))
        assert found == {key: game[key] for key in found}, game["file"]


def test_each_sample_imports_to_its_figures(tmp_path, server):
    visitor = Visitor(server).sign_up()
    for data, game in samples(tmp_path):
        link = imported(visitor, data)
        replay = visitor.get(f"/api/games/{link['id']}/replay").json()
        moves = [[m["kind"], m["row"], m["col"], m["elapsed_ms"]] for m in replay["moves"]]
        found = {
            **result_of(visitor, link),
            **{"file": game["file"], "won": link["status"] == "won"},
            **{"layout": replay["layout"], "moves": moves},
        }
        assert {key: found[key] for key in game} == game
