from games.models.admin_lists import HeldWin, Leader
from games.models.best import Best
from games.models.departure import Departure
from games.models.duel import Rating, Ticket
from games.models.game import Game, Seat, Standing
from games.models.history import History, Tally
from games.models.modes import Mode
from games.models.move import Checkpoint, Move, PackedLog
from games.models.room import Invitation, Member, Room
from games.models.round import Entry, Round
from games.models.shared_layout import SharedLayout

__all__ = [
    "Best",
    "Checkpoint",
    "Departure",
    "Entry",
    "Game",
    "HeldWin",
    "History",
    "Invitation",
    "Leader",
    "Member",
    "Mode",
    "Move",
    "PackedLog",
    "Rating",
    "Room",
    "Round",
    "Seat",
    "SharedLayout",
    "Standing",
    "Tally",
    "Ticket",
]
