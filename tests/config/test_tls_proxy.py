"""Through a real nginx, configured by the very text of docs/hosting.md."""

import os
import socket
import ssl
import subprocess

import httpx
import pytest
from websockets import InvalidStatus
from websockets.sync.client import connect

from games.imports import limits
from tests.support.commands import code_block, run, win_a_game
from tests.support.imports import send, zip_of
from tests.support.programs import find, free_port, wait_until
from tests.support.replay_files import made
from tests.support.server import Server
from tests.support.visitor import Visitor

pytestmark = pytest.mark.cluster

HOST = "play.example.org"
GUESTS = 2
AROUND_THE_SITE = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    {site}
}}
"""


class ToLoopback(httpx.HTTPTransport):
    """Stands in for DNS: whatever the name, the connection goes to this machine."""

    def handle_request(self, request):
        local = httpx.Request(
            request.method,
            request.url.copy_with(host="127.0.0.1"),
            headers=request.headers,
            stream=request.stream,
            extensions={**request.extensions, "sni_hostname": HOST},
        )
        return super().handle_request(local)


class TlsVisitor(Visitor):
    def __init__(self, server, *, host=HOST, address="127.0.0.1", headers=()):
        self.server, self.origin = server, f"https://{host}:{server.tls_port}"
        self.http = httpx.Client(
            base_url=self.origin,
            headers={"Origin": self.origin, **dict(headers)},
            transport=ToLoopback(verify=server.trust, local_address=address),
            trust_env=False,
            timeout=60,
        )
        self.front_page = self.http.get("/")

    def connect(self, path):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return connect(
            self.origin.replace("https", "wss") + path,
            sock=socket.create_connection(("127.0.0.1", self.server.tls_port)),
            ssl=self.server.trust,
            server_hostname=HOST,
            origin=self.origin,
            additional_headers={"Cookie": cookies},
            open_timeout=60,
            legacy=True,
        )


def make_certificate(directory):
    request = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
        " -keyout privkey.pem -out fullchain.pem"
        f" -subj /CN={HOST} -addext subjectAltName=DNS:{HOST}"
    )
    command = [find("openssl", install="OpenSSL"), *request.split()]
    subprocess.run(command, cwd=directory, check=True, capture_output=True)
    return ssl.create_default_context(cafile=directory / "fullchain.pem")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    nginx = find("nginx", install="nginx (apt install nginx-light)")
    directory, tls_port = tmp_path_factory.mktemp("proxy"), free_port()
    settings = {"RATE_LIMITS": "on", "GUESTS_PER_ADDRESS": str(GUESTS)}
    with Server(directory, PUBLIC_URL=f"https://{HOST}:{tls_port}", **settings) as server:
        server.tls_port, server.trust = tls_port, make_certificate(directory)
        configuration = code_block("nginx")
        for documented, ours in {
            "listen 80;": f"listen 127.0.0.1:{free_port()};",
            "listen 443 ": f"listen 127.0.0.1:{tls_port} ",
            "127.0.0.1:8000;": f"127.0.0.1:{server.port};",
            f"/etc/letsencrypt/live/{HOST}": str(directory),
        }.items():
            assert documented in configuration
            configuration = configuration.replace(documented, ours)
        (directory / "nginx.conf").write_text(AROUND_THE_SITE.format(site=configuration))
        command = [nginx, "-p", directory, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as proxy:
            try:
                wait_until(lambda: proxy.poll() or is_listening(tls_port), what="nginx")
                yield server
            finally:
                proxy.terminate()
    assert "Traceback" not in server.log, server.log


def test_a_player_signs_up_and_wins_over_tls(site):
    visitor = TlsVisitor(site).sign_up()

    game = win_a_game(visitor)

    assert visitor.get(f"/api/games/{game['id']}").json()["you"] == visitor.name
    assert {(cookie.name, cookie.secure) for cookie in visitor.http.cookies.jar} >= {
        ("csrftoken", True),
        ("sessionid", True),
    }
    headers = visitor.front_page.headers
    assert headers["Strict-Transport-Security"] == "max-age=31536000"
    assert f"wss://{HOST}:{site.tls_port}" in headers["Content-Security-Policy"]


def test_a_forged_address_buys_no_more_guests(site):
    def new_guest(address, forged):
        visitor = TlsVisitor(site, address=address, headers={"X-Forwarded-For": forged})
        return visitor.post("/api/games", json={"difficulty": "easy"}).status_code

    statuses = [new_guest("127.0.0.2", f"192.0.2.{n}") for n in range(GUESTS + 1)]

    assert statuses == [201] * GUESTS + [429]
    assert new_guest("127.0.0.3", "127.0.0.2") == 201


def test_an_unlisted_host_is_named_in_the_log_with_the_setting_to_change(site):
    stranger = TlsVisitor(site, host="other.example.org")

    with pytest.raises(InvalidStatus, match="403"):
        stranger.connect("/ws/games/any/")

    assert stranger.front_page.status_code == 400
    page_line, socket_line = (line for line in site.log.splitlines() if "other.example" in line)
    assert "Refused a request" in page_line
    assert "Refused a socket" in socket_line
    assert all(
        "PUBLIC_URL" in line and "ALLOWED_HOSTS" in line for line in (page_line, socket_line)
    )
    assert stranger.get("/api/preferences").json()["code"] == "unknown_host"


def test_the_proxy_refuses_a_large_body_as_the_api_would(site):
    response = TlsVisitor(site).post("/api/games", content=b" " * 300_000)

    assert (response.status_code, response.json()["code"]) == (413, "too_large")


def test_only_imports_may_be_larger_and_a_zip_is_told_of_line_by_line(site):
    visitor = TlsVisitor(site).sign_up()
    collection = zip_of({"noise": os.urandom(2_000_000), "win.avf": made("avf")})

    report = send(visitor, collection).json()
    too_large = send(visitor, bytes(limits.UPLOAD_BYTES))

    assert [file["outcome"] for file in report["files"]] == ["refused", "imported"]
    assert too_large.status_code == 413
    assert too_large.json()["message"] == f"An upload may be {limits.ZIP_MEGABYTES} MB at most."


def test_plain_http_leads_to_the_public_address(site):
    response = httpx.get(f"{site.url}/daily/", trust_env=False, timeout=60)

    assert response.headers["Location"] == f"https://{HOST}:{site.tls_port}/daily/"


def test_the_deployment_checks_pass(site):
    done = run(site, "check", "--deploy", "--fail-level", "WARNING")

    assert done.stdout == "System check identified no issues (2 silenced).\n", done.stderr
