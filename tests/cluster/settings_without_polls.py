"""With no chore to find what news has missed, whatever arrives has come as news."""

from tests.support.server_settings import *  # noqa: F403

CHORES = []
