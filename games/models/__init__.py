from games.models.admin_lists import HeldWin, Leader
from games.models.best import Best, BestSpeed, BestSum
from games.models.departure import Departure
from games.models.duel import Rating, Ticket
from games.models.event import Event, Placement
from games.models.game import Game, Seat, Standing
from games.models.history import History, Tally
from games.models.modes import Mode
from games.models.move import Checkpoint, Move, PackedLog
from games.models.room import FormerMember, Invitation, Knock, Member, Room
from games.models.round import Entry, Round
from games.models.shared_layout import SharedLayout

__all__ = [
    "Best",
    "BestSpeed",
    "BestSum",
    "Checkpoint",
    "Departure",
    "Entry",
    "Event",
    "FormerMember",
    "Game",
    "HeldWin",
    "History",
    "Invitation",
    "Knock",
    "Leader",
    "Member",
    "Mode",
    "Move",
    "PackedLog",
    "Placement",
    "Rating",
    "Room",
    "Round",
    "Seat",
    "SharedLayout",
    "Standing",
    "Tally",
    "Ticket",
]
