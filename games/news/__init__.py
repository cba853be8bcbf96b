"""Tells the processes that follow a game, a room or a player that it has changed.

News is a hint and may be lost: the database holds the truth, and listeners also poll it. An event
never holds a layout. `events` says what can happen, and `config/wiring.py` who listens.
"""

from games.news.delivery import listen, send, send_here, send_on_commit, send_to_peers
from games.news.following import follow, follow_everything, is_followed, unfollow
from games.news.peers import PROCESS_ID

__all__ = [
    "PROCESS_ID",
    "follow",
    "follow_everything",
    "is_followed",
    "listen",
    "send",
    "send_here",
    "send_on_commit",
    "send_to_peers",
    "unfollow",
]
