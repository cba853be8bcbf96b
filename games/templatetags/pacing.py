from collections.abc import Iterable, Iterator
from typing import TypeVar

from django import template

from games import pacing

T = TypeVar("T")

register = template.Library()


class _Paced(list[T]):
    """`{% for %}` would run through a plain iterator before it drew anything."""

    def __iter__(self) -> Iterator[T]:
        return pacing.paced(super().__iter__())


@register.filter
def paced(items: Iterable[T]) -> list[T]:
    """For a loop that takes long to draw: clicks may pass between its turns."""
    return _Paced(items)
