"""A program may add routes of its own to the API, written any way that Ninja allows."""

from django.http import HttpResponse
from ninja import Schema

from games.api.root import Api


class Greeting(Schema):
    text: str


def test_they_are_described_as_ninja_would_describe_them():
    api = Api(urls_namespace="added")

    @api.get("/hello", tags=["one", "two"], response=Greeting)
    def hello(request): ...

    @api.get("/file")
    def file(request) -> HttpResponse: ...

    paths = api.get_openapi_schema(path_prefix="/")["paths"]

    described = paths["/hello"]["get"]
    assert described["operationId"] == "tests_api_test_added_routes_hello"
    assert (
        "Greeting" in described["responses"][200]["content"]["application/json"]["schema"]["$ref"]
    )
    assert paths["/file"]["get"]["responses"] == {200: {"description": "OK"}}
