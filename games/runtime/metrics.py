"""What Prometheus is told. `upkeep.monitoring` samples the gauges and gathers it all."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("minesweeper_sockets", "Open WebSockets.", multiprocess_mode="livesum")
TABLES = Gauge("minesweeper_tables", "Games held in memory.", multiprocess_mode="livesum")
WORKERS = Gauge("minesweeper_workers", "Serving processes.", multiprocess_mode="livesum")
ERRORS = Counter("minesweeper_errors", "Errors written to the log.")
COMMIT_FAILURES = Counter("minesweeper_commit_failures", "Batches that raised an error.")

_MOVES = Counter("minesweeper_moves", "Moves committed.")
_COMMIT_SECONDS = Histogram(
    "minesweeper_commit_seconds",
    "How long a batch took to commit.",
    buckets=(0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
_BATCH_MOVES = Histogram(
    "minesweeper_batch_moves",
    "Moves in a committed batch.",
    buckets=(1, 2, 5, 10, 25, 50, 100, 250, 1000),
)


def record_commit(*, moves: int, seconds: float) -> None:
    """Call it once a batch, never once a move."""
    if moves:
        _MOVES.inc(moves)
        _BATCH_MOVES.observe(moves)
        _COMMIT_SECONDS.observe(seconds)
