"""Replay files, read and written. Nothing here imports Django, and only a child parses a file."""

from games.replays.formats.mbf import is_layout, read_layout
from games.replays.formats.reader import read
from games.replays.formats.writers import write

__all__ = ["is_layout", "read", "read_layout", "write"]
