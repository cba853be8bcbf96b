"""The child process: its limits, its deaths, and that it leaves nothing behind."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest

from games.replays.formats import read
from games.replays.formats.reader import Limits, Reader
from games.replays.formats.recording import Unreadable
from tests.formats.checks import moves_of, refused
from tests.support.programs import wait_until
from tests.support.replay_files import FORMATS, WIN, made

GOOD = made("evf")
ABORTS = GOOD[:-20]
HEAVY = made("rawvf") + b"9.0 mv (1 1)\n" * 500_000


@contextmanager
def started(**limits):
    """A reader that has read a file, and its child."""
    others = set(psutil.Process().children())
    with closing(Reader(Limits(**limits))) as reader:
        reader.read(GOOD)
        [child] = set(psutil.Process().children()) - others
        yield reader, child


def code_of(reader, data):
    with pytest.raises(Unreadable) as caught:
        reader.read(data)
    return caught.value.code


def test_a_file_that_aborts_the_child_costs_only_itself(capfd):
    with started() as (reader, child):
        assert code_of(reader, ABORTS) == "damaged"
        assert not child.is_running()
        assert moves_of(reader.read(GOOD)) == WIN
    assert capfd.readouterr().err == ""


def test_the_child_is_kept_and_gives_way_to_the_server():
    with started() as (reader, child):
        assert code_of(reader, b"no replay") == "not_a_replay"
        reader.read(GOOD)

        assert child.is_running()
        assert child.nice() >= min(19, os.nice(0) + 10)
    assert not child.is_running()


def test_a_child_that_died_between_files_is_no_fault_of_the_next():
    with started() as (reader, child):
        child.kill()
        child.wait()

        assert moves_of(reader.read(GOOD)) == WIN


def test_an_idle_child_ends():
    with started(idle_seconds=1) as (reader, child):
        child.wait(60)

        assert moves_of(reader.read(GOOD)) == WIN


def test_a_file_is_stopped_at_the_limit_on_cpu():
    with started(cpu_seconds=0.2) as (reader, _):
        assert code_of(reader, HEAVY) == "too_slow"
        assert moves_of(reader.read(GOOD)) == WIN


def test_a_child_that_hangs_is_stopped_by_the_clock(tmp_path, monkeypatch):
    (tmp_path / "ms_toollib.py").write_text(
        "import time\n"
        "AvfVideo = RmvVideo = MvfVideo = EvfVideo = lambda raw_data: time.sleep(600)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)

    with closing(Reader(Limits(seconds=4))) as reader:
        assert code_of(reader, GOOD) == "too_slow"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_a_file_is_stopped_at_the_limit_on_memory():
    with started() as (reader, child):
        assert child.rlimit(psutil.RLIMIT_CORE) == (0, 0)
        assert child.rlimit(psutil.RLIMIT_AS) == (2**30, 2**30)
        child.rlimit(psutil.RLIMIT_AS, (child.memory_info().vms + 40_000_000,) * 2)

        assert code_of(reader, HEAVY) == "too_much_memory"
        assert moves_of(reader.read(GOOD)) == WIN


def test_a_missing_python_is_not_the_files_fault(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))

    assert code_of(Reader(Limits()), GOOD) == "reader_unavailable"


def test_a_missing_library_is_not_the_files_fault(monkeypatch, tmp_path):
    (tmp_path / "ms_toollib.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)

    assert code_of(Reader(Limits()), GOOD) == "reader_unavailable"


def test_each_thread_gets_the_answer_to_its_own_file():
    def answer(number):
        if number % 10 == 9:
            return refused(ABORTS).code
        return read(made(FORMATS[number % 5], player=str(number))).player

    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(answer, range(40)))

    assert answers == ["damaged" if n % 10 == 9 else str(n) for n in range(40)]


def test_the_parent_stays_light_and_its_child_ends_when_it_is_killed():
    program = (
        "import sys; from games.replays.formats import read;"
        f"read({GOOD!r}); print({{'django', 'ms_toollib'}} & set(sys.modules), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", program], cwd=root, **pipes) as parent:
        assert parent.stdout.readline() == "set()\n"
        [child] = psutil.Process(parent.pid).children()
        parent.kill()

    wait_until(lambda: has_ended(child))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_file_that_kills_the_child_leaves_nothing_in_the_hosts_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reader = Reader(Limits())

    with pytest.raises(Unreadable, match="cannot be read to the end"):
        reader.read(made("evf")[:-60])

    assert list(tmp_path.iterdir()) == []
