"""Has a commit's own code write a data directory and a backup. Records its answers and names."""

import argparse
import gzip
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tests.promises import surface, tour
from tests.promises.caller import Caller
from tests.promises.release import Release
from tests.promises.scene import OPENING_MS, Scene
from tests.promises.still_server import StillServer
from tests.support.server import ROOT


def main():
    parser = argparse.ArgumentParser(prog="script/record-release", description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--only-surface", action="store_true", help="record only its Python names")
    arguments = parser.parse_args()
    revision = arguments.commit
    try:
        commit = _git("rev-parse", "--verify", "--quiet", "--short=7", f"{revision}^{{commit}}")
    except subprocess.CalledProcessError:
        parser.error(f"{revision} is not a commit of this repository")
    release = Release(commit)
    with tempfile.TemporaryDirectory(prefix="minesweeper-release-") as directory:
        scratch = Path(directory)
        _git("archive", "--output", scratch / "source.zip", release.commit)
        shutil.unpack_archive(scratch / "source.zip", scratch / "source")
        if not arguments.only_surface:
            record(release, scratch)
            print(f"Recorded {len(release.recorded['steps'])} steps in {release.folder}")
        record_surface(release, scratch)
        print(f"Recorded its names in {release.surface}")


def record_surface(release, scratch):
    settings = {"DJANGO_SETTINGS_MODULE": "config.settings", "DATA_DIR": str(scratch / "empty")}
    found = subprocess.check_output(
        [sys.executable, surface.__file__], cwd=scratch / "source", env=os.environ | settings
    )
    release.folder.mkdir(parents=True, exist_ok=True)
    release.surface.write_bytes(gzip.compress(found, mtime=0))


def record(release, scratch):
    server = StillServer(scratch / "data", OPENING_MS, source=scratch / "source")
    with server:
        scene = Scene(server)
        scene.play()
    server.manage("backup", str(scratch / "backup.zip"))
    with ZipFile(scratch / "data.zip", "w", ZIP_DEFLATED, compresslevel=9) as data:
        for path in server.directory / "secret_key", *server.directory.glob("*.sqlite3*"):
            data.write(path, path.name)

    now_ms = server.now_ms
    cookies = {who: dict(visitor.http.cookies) for who, visitor in scene.people.items()}
    with server, Caller(server, cookies, scene.ids) as caller:
        steps = [{**step, "answer": caller.take(step)} for step in tour.steps(scene.people)]
    assert "Traceback" not in server.log, server.log

    release.folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(scratch / "data.zip", release.data)
    shutil.copyfile(scratch / "backup.zip", release.backup)
    release.record(now_ms=now_ms, cookies=cookies, ids=scene.ids, steps=steps)


def _git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True).strip()


if __name__ == "__main__":
    main()
