"""What the OpenAPI document says, and the schema behind the client's types."""

import pytest

from frontend import wire_schema


@pytest.fixture
def document(client):
    return client.get("/api/openapi.json").json()


def operations(document):
    return {
        f"{method.upper()} {path}": operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def is_vague(schema):
    """Whether it admits any value, or any object, anywhere."""
    if "$ref" in schema:
        return False
    if not schema.keys() & {"type", "anyOf", "oneOf", "allOf"}:
        return True
    parts = [
        *schema.get("properties", {}).values(),
        *schema.get("patternProperties", {}).values(),
        *(
            part
            for key in ("anyOf", "oneOf", "allOf", "prefixItems")
            for part in schema.get(key, [])
        ),
        *(schema[key] for key in ("items", "additionalProperties") if key in schema),
    ]
    if schema.get("type") in ("object", "array") and not parts:
        return True
    return any(part is True or is_vague(part) for part in parts if part is not False)


def test_every_operation_describes_its_success(document):
    undescribed = []
    for name, operation in operations(document).items():
        successes = operation["responses"].keys() - {"default"}
        assert successes, name
        for status in successes - {"204"}:
            content = operation["responses"][status].get("content")
            if not content or any(is_vague(kind["schema"]) for kind in content.values()):
                undescribed.append(name)

    assert undescribed == []


def test_every_operation_describes_its_errors(document):
    for name, operation in operations(document).items():
        error = operation["responses"]["default"]["content"]["application/json"]["schema"]
        assert error == {"$ref": "#/components/schemas/ErrorBody"}, name
    assert document["components"]["schemas"]["ErrorBody"]["required"] == ["code", "message"]


def test_no_part_of_a_shape_is_left_open(document):
    shapes = document["components"]["schemas"]

    assert [name for name, shape in shapes.items() if is_vague(shape)] == []


def test_no_two_shapes_share_a_name():
    # Ninja would keep one of the two. Given both at once, pydantic adds their modules' names.
    assert [name for name in wire_schema.schema()["$defs"] if "__" in name] == []
