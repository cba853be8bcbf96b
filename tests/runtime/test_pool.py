from tests.support.boards import PROVABLE, lose
from tests.support.server import MANAGE, Server
from tests.support.visitor import Visitor

# Runs manage.py, then counts the threads of process pools that it leaves to Python's exit.
COUNT_WHAT_IS_LEFT = """
import os, runpy, sys, threading

del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
runpy.run_path(sys.argv[0], run_name="__main__")
modules = [type(thread).__module__ for thread in threading.enumerate()]
print("Pools left:", modules.count("concurrent.futures.process"))
"""


def test_a_server_stops_both_pools_before_python_exits(tmp_path):
    python, manage = MANAGE
    with Server(tmp_path, command=(python, "-c", COUNT_WHAT_IS_LEFT, manage)) as server:
        visitor = Visitor(server)
        with visitor.join(visitor.new_game(difficulty="expert", no_guess=True)) as socket:
            assert socket.move("reveal", 4, 4)["status"] == "playing"
        assert "verdict" in lose(visitor, PROVABLE)[1]

    assert "Pools left: 0" in server.log
    assert "Traceback" not in server.log
