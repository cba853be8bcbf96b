"""Running commands that may fail, and reading the manual that a host follows."""

import re
import subprocess

from tests.support.server import ROOT
from tests.support.services import SECRET_KEY

BOARD = ("*....", ".....", ".....", ".....", "....*")


def manual():
    return (ROOT / "docs" / "hosting.md").read_text()


def code_block(language):
    [block] = re.findall(rf"```{language}\n(.*?)```", manual(), re.DOTALL)
    return block


def run(server, *arguments, **env):
    return subprocess.run(
        [*server.command, *map(str, arguments)],
        env={**server.env, **env},
        cwd=server.directory,
        capture_output=True,
        text=True,
        timeout=200,
    )


def refusal(done):
    """The one line that a failed command printed."""
    assert done.returncode == 1, done.stdout + done.stderr
    [line] = done.stderr.splitlines()
    return line


def database_environment(request):
    """For a fixture whose parameter is `sqlite` or `postgresql`."""
    if request.param == "sqlite":
        return {"SECRET_KEY": SECRET_KEY}
    url = request.getfixturevalue("postgres").new_database()
    return {"SECRET_KEY": SECRET_KEY, "DATABASE_URL": url}


def win_a_game(visitor):
    game = visitor.game_on(*BOARD)
    with visitor.join(game) as socket:
        assert socket.clear(BOARD)["status"] == "won"
    return game
