"""The real settings, on a throwaway data directory and with a fast password hash."""

import atexit
import os
import shutil
import tempfile

_directory = tempfile.mkdtemp(prefix="minesweeper-tests-")
atexit.register(shutil.rmtree, _directory, ignore_errors=True)
os.environ["DATA_DIR"] = _directory
# A developer's own deployment must not be what the tests run on.
_URLS = ("DATABASE_URL", "REDIS_URL", "PUBLIC_URL", "EMAIL_URL")
for _name in (*_URLS, "RATE_LIMITS", "LOOKAHEAD", "DEBUG"):
    os.environ.pop(_name, None)

from config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
# pytest-django gives each worker a database in memory only if the engine is Django's own.
DATABASES["default"]["TEST"] = {"NAME": f"{_directory}/test.sqlite3"}  # noqa: F405
