from typing import Any

from django.forms import Form

from games.errors import Refusal


def parsed(query: Form) -> dict[str, Any]:
    """The values of a query string, or a refusal that names the first bad one."""
    for name, errors in query.errors.items():
        raise Refusal("bad_request", f"The address has a bad “{name}”. {errors[0]}")
    return query.cleaned_data
