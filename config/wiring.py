"""What the features plug in, by dotted path. Nothing registers itself by being imported.

These are settings: `settings.py` takes them in. Pages are in `urls.py`, sockets in `routing.py`.
"""

API_ROUTERS = [
    "games.play.api.router",
    "games.replays.api.router",
    "games.imports.api.router",
    "games.ghosts.api.router",
    "games.leaderboards.api.router",
    "games.accounts.api.friends.router",
    "games.accounts.api.preferences.router",
    "games.rooms.api.router",
    "games.rooms.api.duels_router",
    "games.rooms.events.api.router",
    "games.rooms.screen.api.router",
    "games.daily.api.router",
    "games.lobby.api.router",
    "games.practice.api.router",
    "games.lessons.api.router",
    "games.puzzles.api.router",
    "games.api.clock.router",
]


# For each kind of news, the functions that are called with it on the event loop.
LISTENERS = {
    "games.news.events.Followed": [
        "games.live.relay.hear_of_following",
        "games.live.revocation.hear_of_following",
        "games.live.watchers.hear_of_following",
        "games.rooms.chores.hear_of_following",
        "games.rooms.consumer.hear_of_following",
        "games.accounts.circle.chores.hear_of_following",
    ],
    "games.news.events.Joined": ["games.news.solitude.hear_of_joining"],
    "games.news.events.MovesMade": ["games.live.relay.hear_moves"],
    "games.news.events.CursorMoved": ["games.live.relay.hear_of_cursor"],
    "games.news.events.GameChanged": ["games.live.relay.hear_of_change"],
    "games.news.events.GameReplaced": ["games.live.relay.hear_of_next_game"],
    "games.news.events.AccessChanged": ["games.live.revocation.hear_of_access"],
    "games.news.events.GameDecided": [
        "games.replays.chores.hear_of_ending",
        "games.rooms.chores.hear_of_ending",
        "games.rooms.events.chores.hear_of_ending",
    ],
    "games.news.events.ReviewWanted": [
        "games.replays.chores.hear_of_reader",
        "games.imports.reviews.hear_of_reader",
    ],
    "games.news.events.WatchersPosted": ["games.live.watchers.hear_of_posting"],
    "games.news.events.WatchersChanged": ["games.live.relay.hear_of_watchers"],
    "games.news.events.RoomChanged": ["games.rooms.chores.hear_of_room"],
    "games.news.events.RoundClosed": ["games.rooms.events.chores.hear_of_closing"],
    "games.news.events.GestureMade": ["games.rooms.chores.hear_gesture"],
    "games.news.events.PlayerChanged": [
        "games.live.revocation.hear_of_player",
        "games.rooms.chores.hear_of_player",
        "games.rooms.consumer.hear_of_receiver",
        "games.accounts.circle.chores.hear_of_viewer",
    ],
    "games.news.events.FriendsChanged": ["games.accounts.circle.chores.hear_of_viewer"],
    "games.news.events.ActivityChanged": ["games.accounts.circle.chores.hear_of_activity"],
    "games.news.events.AccountChanged": ["games.accounts.circle.chores.hear_of_account"],
    "games.news.events.InvitationsChanged": ["games.rooms.consumer.hear_of_receiver"],
}

# Repeated in every serving process, each at the period that its `@chore` gives.
CHORES = [
    "games.live.relay.poll_open_tables",
    "games.live.revocation.recheck_everyone",
    "games.live.watchers.forget_silent_processes",
    "games.replays.chores.find_unreviewed",
    "games.imports.reviews.find_unreviewed",
    "games.rooms.chores.close_due_rounds",
    "games.rooms.chores.poll_open_rooms",
    "games.rooms.chores.follow_races",
    "games.rooms.chores.keep_presence",
    "games.rooms.events.chores.conduct_events",
    "games.rooms.consumer.poll_invitations",
    "games.live.movers.announce_movers",
    "games.accounts.circle.chores.show_changes",
    "games.accounts.circle.chores.recheck_pages",
    "games.daily.chores.close_the_day",
    "games.accounts.chores.finish_departures",
    "games.upkeep.chores.prune_hourly",
    "games.upkeep.chores.sample_metrics",
]

# Run in this order by the `prune` command, and by `prune_hourly`.
SWEEPS = [
    "games.play.sweeps.UNSTARTED_GAMES",
    "games.upkeep.sweeps.CHECKPOINTS",
    "games.play.sweeps.IDLE_GAMES",
    "games.rooms.sweeps.EMPTY_ROOMS",
    "games.accounts.sweeps.OLD_GUESTS",
    "games.accounts.sweeps.SESSIONS",
    "games.rooms.sweeps.INVITATIONS",
    "games.rooms.sweeps.KNOCKS",
    "games.rooms.sweeps.TICKETS",
    "games.leaderboards.sweeps.PAST_BESTS",
    "games.accounts.sweeps.ADDRESSES",
    "games.upkeep.sweeps.DETAILS",
    "games.upkeep.sweeps.OLD_LOGS",
]

# Called in this order when a guest is merged into an account, or a player is deleted.
# Rooms go first, while a round's games are still the player's. Bests follow from games.
BELONGINGS = [
    "games.rooms.belongings.Memberships",
    "games.imports.belongings.Files",
    "games.ghosts.belongings.Races",
    "games.core.belongings.Games",
    "games.daily.belongings.Attempts",
    "games.lessons.belongings.Progress",
    "games.puzzles.belongings.Puzzling",
    "games.leaderboards.belongings.Bests",
    "games.accounts.belongings.Friends",
    "games.accounts.belongings.StaffRecords",
    "games.accounts.belongings.Bookkeeping",
]
