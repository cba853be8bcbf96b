"""Calls for the pool's processes, which the tests steer through files."""

import os
import time


def hold(gate):
    """Keep a process, at almost no cost in CPU, until the file `gate` exists."""
    with gate.with_suffix(".held").open("a") as held:
        held.write(f"{os.getpid()}\n")
    while not gate.exists():
        time.sleep(0.05)
    return os.getpid()


def burn(cpu_seconds, starts):
    with starts.open("a") as file:
        file.write(f"{os.getpid()}\n")
    end = time.process_time() + cpu_seconds
    while time.process_time() < end:
        pass
    return os.getpid()


def fail():
    raise ValueError("no good")
