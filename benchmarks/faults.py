"""The fault test at length: script/bench faults [--count N] [--seed S]."""

import argparse
import tempfile
from collections import Counter
from collections.abc import Sequence

from tqdm import tqdm

from tests.cluster import storm


def main(argv: Sequence[str] | None = None) -> int:
    """Returns 1 if the audit finds anything."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args(argv)

    faults = storm.schedule(options.count, options.seed)
    with tempfile.TemporaryDirectory() as directory:
        blown = storm.run(directory, faults, options.seed, progress=tqdm)

    for fault, count in Counter(faults).items():
        print(f"{count:>9,} {fault}, {blown.seconds[fault] / count:.1f} s each")
    for what, count in blown.happened.items():
        print(f"{count:>9,} {what}")
    print(f"{len(blown.complaints):>9,} complaints")
    print(*blown.complaints, sep="\n")
    return int(bool(blown.complaints))
