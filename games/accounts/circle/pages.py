"""What the friends page shows: one page of each list. Its socket sends the same."""

from collections.abc import Sequence
from dataclasses import dataclass

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from games.accounts.circle import lists, shapes
from games.common.queries import parsed
from games.engine.state import Status
from games.models import Game
from games.players import friends
from games.players.models import Player

# Requests stand above the friends, and must not bury them.
OTHERS_PER_PAGE = 10


@dataclass(frozen=True)
class Choice:
    """What the names must contain, and the number of each list's page."""

    name: str = ""
    page: int = 1
    received: int = 1
    sent: int = 1
    blocked: int = 1

    @property
    def friends(self) -> slice:
        return _with_one_more(self.page, lists.PAGE_SIZE)


class _Query(forms.Form):
    name = forms.CharField(max_length=lists.MAX_SEARCH_LENGTH, required=False)
    page = forms.IntegerField(min_value=1, max_value=lists.MAX_PAGE, required=False)
    received = forms.IntegerField(min_value=1, max_value=lists.MAX_PAGE, required=False)
    sent = forms.IntegerField(min_value=1, max_value=lists.MAX_PAGE, required=False)
    blocked = forms.IntegerField(min_value=1, max_value=lists.MAX_PAGE, required=False)


def chosen(query: QueryDict) -> Choice:
    return Choice(**{key: value for key, value in parsed(_Query(query)).items() if value})


def read(viewer: Player, choice: Choice) -> shapes.FriendLists:
    lines = lists.friends_in_order(viewer, choice.name, choice.friends)
    found = [(person, board_in_play(game) if game else None) for person, game in lines]
    return message(viewer, choice, found, other_lists(viewer, choice))


def other_lists(viewer: Player, choice: Choice) -> shapes.OtherLists:
    return {
        "received": _page_of(friends.asking(viewer), choice.name, choice.received),
        "sent": _page_of(friends.asked_by(viewer), choice.name, choice.sent),
        "blocked": _page_of(friends.blocked_by(viewer), choice.name, choice.blocked),
    }


def message(
    viewer: Player,
    choice: Choice,
    found: Sequence[tuple[lists.Person, shapes.BoardInPlay | None]],
    others: shapes.OtherLists,
) -> shapes.FriendLists:
    """`found` is the slice `choice.friends` of the friends."""
    people: list[shapes.ListedFriend] = [
        {"id": pk, "player": username, "name": username, "playing": board}
        for (pk, username), board in found[: lists.PAGE_SIZE]
    ]
    has_more = len(found) > lists.PAGE_SIZE
    return {
        "type": "friends",
        "you": viewer.username,
        "friends": {"people": people, "page": choice.page, "has_more": has_more},
        **others,
    }


def board_in_play(game: Game) -> shapes.BoardInPlay:
    return {"label": game.board.label, "is_paused": game.status == Status.PAUSED}


def is_cut(shown: shapes.FriendLists, choice: Choice) -> bool:
    """Whether anybody may have been left out."""
    each = shown["friends"], shown["received"], shown["sent"], shown["blocked"]
    return choice != Choice() or any(page["has_more"] for page in each)


def _page_of(players: QuerySet[Player], name: str, number: int) -> shapes.PageOfPlayers:
    matching = lists.named(players, name).only("username", "nickname", "is_guest")
    found = list(matching[_with_one_more(number, OTHERS_PER_PAGE)])
    people: list[shapes.ListedPlayer] = [
        {"id": each.pk, "player": each.username, "name": each.name}
        for each in found[:OTHERS_PER_PAGE]
    ]
    return {"people": people, "page": number, "has_more": len(found) > OTHERS_PER_PAGE}


def _with_one_more(number: int, size: int) -> slice:
    """That one tells whether there is a next page, without a count."""
    return slice((number - 1) * size, number * size + 1)
