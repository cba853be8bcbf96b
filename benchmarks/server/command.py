"""The server's measurements: script/bench server [NAME ...] [--plot FILE]."""

import argparse
import asyncio
import gc
from collections.abc import Sequence
from pathlib import Path

from benchmarks import measurements
from benchmarks.server import (
    capacity,
    crowd,
    cursors,
    disturbances,
    fair_solver,
    figures,
    folding,
    histories,
    imports,
    latency,
    opening,
    puzzles,
    reconnecting,
    replays,
    routing,
    sizing,
    social,
    storage,
    together,
    tournament,
)
from config.server.workers import allow_many_sockets

MEASUREMENTS = {
    measurement.__name__: measurement
    for measurement in (
        capacity.throughput,
        capacity.throughput_elsewhere,
        capacity.lookahead,
        latency.lone_player,
        capacity.spectators,
        latency.busy_site,
        capacity.memory,
        latency.flat_cost,
        capacity.leaderboard,
        latency.while_dealing,
        together.coop,
        tournament.tournament,
        tournament.arena,
        puzzles.puzzles,
        routing.redis_bytes,
        routing.redis_bytes_released,
        histories.profile,
        histories.download_memory,
        histories.deletion,
        histories.merge,
        histories.download,
        histories.profile_views,
        figures.history_search,
        figures.figures_bystander,
        social.friends_page,
        social.friends_times,
        social.room,
        social.idle_friends_page,
        social.many_friends,
        fair_solver.solver_shares,
        fair_solver.floods_of_deals,
        fair_solver.other_floods,
        opening.opening,
        folding.folding,
        storage.storage,
        crowd.crowd,
        cursors.cursors,
        reconnecting.reconnecting,
        disturbances.stale_chords,
        disturbances.crowded_game,
        disturbances.crowded_memory,
        disturbances.packing,
        imports.importing,
        replays.race_ending,
        replays.race_replays,
        replays.long_replay,
        replays.replay_sizes,
        sizing.sizing,
        sizing.packing_rate,
    )
}


def main(argv: Sequence[str] | None = None) -> int:
    """Print the table. Returns 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(MEASUREMENTS)} (default: all)")
    parser.add_argument("--plot", type=Path, help="a PNG file to draw the margins in")
    options = parser.parse_args(argv)
    if unknown := set(options.names) - set(MEASUREMENTS):
        parser.error(f"there is no measurement called {', '.join(unknown)}")

    allow_many_sockets()
    ratios = asyncio.run(_measure(options.names or list(MEASUREMENTS)))
    if options.plot:
        measurements.plot(ratios, options.plot)
    return int(any(ratio.missed for ratio in ratios))


async def _measure(names: list[str]) -> list[measurements.Ratio]:
    print(measurements.HEADING)
    ratios = []
    gc.disable()  # A pause in the bots would be charged to the server.
    for name in names:
        async for ratio in MEASUREMENTS[name]():
            ratios.append(ratio)
            print(ratio.row(), flush=True)
        gc.collect()
    gc.enable()
    return ratios
