"""Static files under hashed names, compressed, and collected only when they have changed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

_UNUSED = ["*.map"]


class Storage(CompressedManifestStaticFilesStorage):
    # Scripts are not rewritten: they refer to nothing but source maps, which are not collected.
    patterns = (
        ("*.css", (r"""(?P<matched>url\(['"]{0,1}\s*(?P<url>.*?)["']{0,1}\))""",)),
        ("manifest.json", ((r'(?P<matched>"src": "(?P<url>.*?)")', '"src": "%(url)s"'),)),
    )
    recipe = ""
    """Whatever decides what is collected, besides the files themselves."""

    def stored_name(self, name: str) -> str:
        """Fall back to the plain name, so that pages work before anything is collected."""
        try:
            return str(super().stored_name(name))
        except ValueError:
            return name


def collect_if_changed() -> None:
    stamp = Path(settings.STATIC_ROOT) / "fingerprint"
    fingerprint = _fingerprint()
    if stamp.exists() and stamp.read_text() == fingerprint and _is_complete():
        return
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=_UNUSED)
    stamp.write_text(fingerprint)


def _is_complete() -> bool:
    storage = Storage()
    return bool(storage.hashed_files) and all(map(storage.exists, storage.hashed_files.values()))


def _fingerprint() -> str:
    digest = hashlib.sha256(getattr(staticfiles_storage, "recipe", "").encode())
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            stat = Path(storage.path(name)).stat()
            digest.update(f"{name} {stat.st_size} {stat.st_mtime_ns}".encode())
    return digest.hexdigest()
