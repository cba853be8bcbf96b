"""All that passes between the server and a page, as one JSON Schema. See script/wire-types."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from ninja.operation import Operation
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue
from pydantic_core.core_schema import TupleSchema

from config.routing import router
from games.api.description import answer_of
from games.core.shapes import Error, ErrorBody, Pong
from games.daily.shapes import DailyBoot
from games.lessons.shapes import LessonsBoot
from games.play.shapes import PlayBoot
from games.practice.shapes import PracticeBoot
from games.puzzles.shapes import PuzzlesBoot
from games.runtime.sockets import Socket, UnknownPath

# What pages find in their `json_script`, where that is not an answer of the API.
PAGE_DATA = (PlayBoot, DailyBoot, PracticeBoot, LessonsBoot, PuzzlesBoot)

_MODE: JsonSchemaMode = "validation"


def schema() -> JsonSchemaValue:
    """Each shape under its name, and for each socket what it `takes` and `sends`."""
    shapes: list[Any] = [ErrorBody, *PAGE_DATA]
    for operation in operations():
        shapes += [*_bodies_of(operation), answer_of(operation)]
    adapters: dict[object, TypeAdapter[Any]] = dict(enumerate(map(TypeAdapter, shapes)))
    for consumer in consumers():
        adapters[consumer, "takes"] = consumer.schema
        adapters[consumer, "sends"] = TypeAdapter(consumer.sends | Pong | Error)
    found, shared = TypeAdapter.json_schemas(
        [(key, _MODE, adapter) for key, adapter in adapters.items()], schema_generator=_Draft7
    )
    sockets = {
        socket_name(consumer): {
            "type": "object",
            "properties": {way: found[(consumer, way), _MODE] for way in ("takes", "sends")},
            "required": ["takes", "sends"],
        }
        for consumer in consumers()
    }
    named = shared["$defs"] | sockets
    every = [{"$ref": f"#/$defs/{name}"} for name in named]
    return {"title": "AnyShape", "anyOf": every, "$defs": named}


def operations() -> Iterator[Operation]:
    for name in settings.API_ROUTERS:
        for route in import_string(name).path_operations.values():
            yield from route.operations


def consumers() -> list[type[Socket[Any]]]:
    routed = [route.callback.consumer_class for route in router.routes]
    return [consumer for consumer in routed if consumer is not UnknownPath]


def socket_name(consumer: type[Socket[Any]]) -> str:
    return consumer.__name__.removesuffix("Consumer") + "Socket"


def _bodies_of(operation: Operation) -> list[Any]:
    parameters = operation.signature.params
    return [each.annotation for each in parameters if each.source._param_source() == "body"]


class _Draft7(GenerateJsonSchema):
    """The dialect that json-schema-to-typescript reads."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False  # Each title would become a type of its own.

    def tuple_schema(self, schema: TupleSchema) -> JsonSchemaValue:
        described = super().tuple_schema(schema)
        if "prefixItems" in described:
            described["items"] = described.pop("prefixItems")
        return described
