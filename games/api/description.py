"""The OpenAPI document, with each route's answer taken from its return annotation.

That is the declaration which mypy checks. Ninja's own, `response=`, would also have every answer
validated and rebuilt, which takes long for a timeline and makes a 500 of stored data that does
not fit. tests/wire/ validates real answers instead.
"""

from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from django.http import HttpResponseBase
from ninja import Status
from ninja.openapi.schema import REF_TEMPLATE, OpenAPISchema
from ninja.operation import Operation
from ninja.schema import NinjaGenerateJsonSchema
from pydantic import TypeAdapter

from games.core.shapes import ErrorBody


def is_ours(operation: Operation) -> bool:
    """A program may add routes of its own, which follow none of our conventions."""
    return operation.view_func.__module__.startswith("games.")


def answer_of(operation: Operation) -> Any:
    """The shape of a success, or None if that has no body."""
    returned = get_type_hints(operation.view_func, include_extras=True)["return"]
    is_encoded = get_origin(returned) is UnionType and HttpResponseBase in get_args(returned)
    # `Shape | HttpResponseBase` is for a route that may have encoded that shape already.
    shape = get_args(returned)[0] if is_encoded or get_origin(returned) is Status else returned
    return None if shape is type(None) else shape


class Description(OpenAPISchema):
    def responses(self, operation: Operation) -> dict[Any, dict[str, Any]]:
        responses: dict[Any, dict[str, Any]] = super().responses(operation)
        if not is_ours(operation):
            return responses
        if shape := answer_of(operation):
            for success in responses.values():
                success["content"] = self._content(shape)
        responses["default"] = {"description": "An error", "content": self._content(ErrorBody)}
        return responses

    def _content(self, shape: Any) -> dict[str, Any]:
        schemas, shared = TypeAdapter.json_schemas(
            [("body", "serialization", TypeAdapter(shape))],
            ref_template=REF_TEMPLATE,
            schema_generator=NinjaGenerateJsonSchema,
        )
        self.add_schema_definitions(shared.get("$defs", {}))
        return {"application/json": {"schema": schemas["body", "serialization"]}}
