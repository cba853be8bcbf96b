"""Keeps open friends pages current: from news when it comes, and from the database if not."""

from games.accounts.circle.feed import feed
from games.news.events import (
    AccountChanged,
    ActivityChanged,
    Followed,
    FriendsChanged,
    PlayerChanged,
)
from games.runtime.chores import chore

CHANGES_SECONDS = 0.5
RECHECK_SECONDS = 30


def hear_of_activity(event: ActivityChanged) -> None:
    feed.note_activity(event.player_id)


def hear_of_account(event: AccountChanged) -> None:
    feed.note_account(event.player_id)


def hear_of_viewer(event: FriendsChanged | PlayerChanged) -> None:
    feed.note_lists(event.player_id)


def hear_of_following(event: Followed) -> None:
    for player_id in event.ids("activity"):
        feed.note_activity(player_id)
    for viewer_id in event.ids("player"):
        feed.note_lists(viewer_id)


@chore(every=CHANGES_SECONDS)
async def show_changes() -> None:
    """News waits for this, so that a flood of it costs no more than a trickle."""
    feed.take_notes()


@chore(every=RECHECK_SECONDS)
async def recheck_pages() -> None:
    """In case news was lost."""
    feed.recheck()
