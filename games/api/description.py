"""The OpenAPI document, with each route's answer taken from its return annotation.

That is the declaration which mypy checks. Ninja's own, `response=`, would also have every answer
validated and rebuilt, which takes long for a timeline and makes a 500 of stored data that does
not fit. tests/wire/ validates real answers instead.
"""

from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from django.http import HttpResponseBase
from ninja import Status
from ninja.openapi.schema import REF_TEMPLATE, OpenAPISchema
from ninja.operation import Operation
from ninja.schema import NinjaGenerateJsonSchema
from pydantic import TypeAdapter

from games.core.shapes import ErrorBody

_A_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


def is_ours(operation: Operation) -> bool:
    """A program may add routes of its own, which follow none of our conventions."""
    return operation.view_func.__module__.startswith("games.")


def answer_of(operation: Operation) -> Any:
    """The shape of a success, or None if that has no body or is a file."""
    shape = _returned_by(operation)
    # `Shape | HttpResponseBase` is for a route that may have encoded that shape already.
    if get_origin(shape) in (Union, UnionType) and HttpResponseBase in get_args(shape):
        shape = get_args(shape)[0]
    if get_origin(shape) is Status:
        shape = get_args(shape)[0]
    return None if shape in (type(None), HttpResponseBase) else shape


def answers_with_a_file(operation: Operation) -> bool:
    return _returned_by(operation) is HttpResponseBase


def _returned_by(operation: Operation) -> Any:
    return get_type_hints(operation.view_func, include_extras=True)["return"]


class Description(OpenAPISchema):
    def responses(self, operation: Operation) -> dict[Any, dict[str, Any]]:
        responses: dict[Any, dict[str, Any]] = super().responses(operation)
        if not is_ours(operation):
            return responses
        if shape := answer_of(operation):
            for success in responses.values():
                success["content"] = self._content(shape)
        elif answers_with_a_file(operation):
            responses[200]["content"] = _A_FILE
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
