"""What the features plug in, by dotted path."""

API_ROUTERS = [
    "games.play.api.router",
    "games.replays.api.router",
    "games.leaderboards.api.router",
    "games.accounts.api.friends.router",
    "games.accounts.api.preferences.router",
    "games.rooms.api.router",
    "games.rooms.api.duels_router",
    "games.daily.api.router",
    "games.lobby.api.router",
    "games.api.clock.router",
]


# Called in this order when a guest is merged into an account, or a player is deleted.
BELONGINGS = [
    "games.rooms.membership.Memberships",
    "games.core.belongings.Games",
    "games.daily.belongings.Attempts",
    "games.leaderboards.belongings.Bests",
    "games.accounts.belongings.Friends",
    "games.accounts.belongings.StaffRecords",
]
