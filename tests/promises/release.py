"""The files that stand for one release."""

import gzip
import json
from functools import cached_property
from pathlib import Path
from zipfile import ZipFile

FOLDER = Path(__file__).with_name("releases")


class Release:
    def __init__(self, commit):
        self.commit = commit
        self.folder = FOLDER / commit
        self.data = self.folder / "data.zip"
        self.backup = self.folder / "backup.zip"
        self.recording = self.folder / "recording.json.gz"
        self.surface = self.folder / "surface.json.gz"

    @classmethod
    def all(cls):
        return [cls(folder.name) for folder in sorted(FOLDER.iterdir()) if folder.is_dir()]

    @cached_property
    def recorded(self):
        """When the data was left (`now_ms`), its `cookies` and `ids`, and the answered `steps`."""
        return json.loads(gzip.decompress(self.recording.read_bytes()))

    def record(self, **content):
        self.recording.write_bytes(gzip.compress(json.dumps(content, indent=1).encode(), mtime=0))

    @property
    def secret_key(self):
        with ZipFile(self.data) as data:
            return data.read("secret_key").decode()

    def unpack(self, directory):
        with ZipFile(self.data) as data:
            data.extractall(directory)
