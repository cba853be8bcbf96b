"""Takes a tour's steps on a server, as a program that has the stored visitors' cookies.

A step is plain data, so a recording can be played again after the tour has changed. In steps and
in answers, `{a name}` stands for something that the server chose, such as a game's id.
"""

import json
from contextlib import ExitStack
from functools import cache, reduce
from operator import getitem

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.promises.comparison import differences
from tests.support.programs import wait_until

SECONDS_PER_STEP = 0.05
_PROMISED_COOKIES = ("csrftoken", "sessionid")


class Caller(ExitStack):
    def __init__(self, server, cookies, ids):
        super().__init__()
        self.server, self.cookies = server, cookies
        self.ids = {**ids, "site": server.url}
        self.sockets = {}
        self.browser = cache(self._open_browser)

    def take(self, step):
        """Returns the answer. `keep` names the ids in it that later steps will use."""
        step = _replaced(step, {f"{{{name}}}": value for name, value in self.ids.items()})
        if "request" in step or "send" in step:
            self.server.pass_time(step.get("pause", SECONDS_PER_STEP))
        answer = self._ask(step) if "request" in step else self._converse(step)
        for name, path in step.get("keep", {}).items():
            self.ids[name] = reduce(getitem, path, answer)
        random = {value: name for name, value in self.ids.items() if isinstance(value, str)}
        return _replaced(answer, {value: f"{{{name}}}" for value, name in random.items()})

    def _open_browser(self, who):
        http = httpx.Client(base_url=self.server.url, trust_env=False, verify=False, timeout=60)
        for name, value in self.cookies.get(who, {}).items():
            http.cookies.set(name, value, domain="127.0.0.1")
        return self.enter_context(http)

    def _ask(self, step):
        def awaited():
            answer = self._request(step)
            return _has(answer, step.get("until", {})) and answer

        return wait_until(awaited, what=step["name"])

    def _request(self, step):
        http = self.browser(step["who"])
        response = http.request(
            *step["request"].split(" ", 1),
            headers={"X-CSRFToken": http.cookies.get("csrftoken", "")},
            json=step.get("json"),
            data=step.get("form"),
            files={"file": bytes.fromhex(step["file"])} if "file" in step else None,
        )
        kind = response.headers.get("Content-Type", "").partition(";")[0]
        answer = {"status": response.status_code}
        if response.is_redirect:
            answer["location"] = response.headers["Location"]
        elif kind == "application/json" and response.content:
            body = response.json()
            answer["json"] = _outline(body) if "openapi" in body else body
        elif response.content:
            answer["type"] = kind
        if step["request"].startswith("POST /accounts/") or step["request"] == "GET /":
            answer["cookies"] = {name: True for name in _PROMISED_COOKIES if name in http.cookies}
        return answer

    def _converse(self, step):
        """The first frame that has the fields in `until`, or else the code of the close."""
        key = step["who"], step["socket"]
        if key not in self.sockets:
            self.sockets[key] = self._connect(*key)
        if "send" in step:
            self.sockets[key].send(json.dumps(step["send"]))
        if step["until"] is None:
            return None
        passed = []
        try:
            while not _has(frame := json.loads(self.sockets[key].recv(30)), step["until"]):
                passed.append(frame)
        except ConnectionClosed as closed:
            return {"closed": closed.rcvd and closed.rcvd.code, "after": passed[-1:]}
        except TimeoutError:
            raise TimeoutError(f"{step['name']}: got only {passed}") from None
        return frame

    def _connect(self, who, path):
        cookies = "; ".join(f"{name}={value}" for name, value in self.browser(who).cookies.items())
        connection = connect(
            f"ws://127.0.0.1:{self.server.port}{path}",
            additional_headers={"Cookie": cookies},
            proxy=None,
            open_timeout=60,
            max_queue=None,
            legacy=True,
        )
        self.callback(connection.close)
        return connection


def _has(answer, fields):
    return not any(differences(fields, answer))


def _replaced(value, replacements):
    text = json.dumps(value, ensure_ascii=False)
    for old, new in replacements.items():
        text = text.replace(old, str(new))
    return json.loads(text)


def _outline(description):
    """What each operation of an OpenAPI description takes, less the titles and prose."""

    def takes(operation):
        names = [parameter["name"] for parameter in operation.get("parameters", [])]
        for content in operation.get("requestBody", {}).get("content", {}).values():
            schema = content["schema"]
            if "$ref" in schema:
                schema = description["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
            names += schema.get("properties", {})
        return dict.fromkeys(names, True)

    return {
        f"{method.upper()} {path}": takes(operation)
        for path, operations in description["paths"].items()
        for method, operation in operations.items()
    }
