"""The real settings, but for a password hash that takes no time. For the tests' servers."""

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
