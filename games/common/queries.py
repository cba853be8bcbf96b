from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.forms import Form

from games.errors import Refusal
from games.pacing import paced

M = TypeVar("M", bound=Model)

_ROWS_PER_STEP = 25


def parsed(query: Form) -> dict[str, Any]:
    """The values of a query string, or a refusal that names the first bad one."""
    for name, errors in query.errors.items():
        raise Refusal("bad_request", f"The address has a bad “{name}”. {errors[0]}")
    return query.cleaned_data


def in_small_steps(rows: QuerySet[M]) -> list[M]:
    """All of them. Hundreds of objects take long to make, and clicks may pass between them."""
    return list(paced(rows.iterator(chunk_size=_ROWS_PER_STEP)))
