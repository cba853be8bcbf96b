import re

import pytest

from tests.support.mail import MailServer
from tests.support.server import Server
from tests.support.visitor import PASSWORD, Visitor


def ask_for_a_link(server, **headers):
    form = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    Visitor(server).post("/accounts/signup/", data={**form, "email": "ada@example.org"})
    answer = Visitor(server).post(
        "/accounts/reset/", data={"email": "ada@example.org"}, headers=headers
    )
    assert answer.status_code == 302


@pytest.mark.parametrize(
    ("scheme", "settings", "sender", "origin"),
    [
        ("smtp+tls", {}, "minesweeper@localhost", "http://localhost:8000"),
        (
            "smtp+ssl",
            {"ALLOWED_HOSTS": ".example.org"},
            "minesweeper@example.org",
            "http://localhost:8000",
        ),
        (
            "smtp+tls",
            {"PUBLIC_URL": "http://play.example.org", "EMAIL_FROM": "Zoë <zoe@example.org>"},
            "Zoë <zoe@example.org>",
            "http://play.example.org",
        ),
    ],
)
def test_a_password_is_reset_by_mail_over_tls(tmp_path, scheme, settings, sender, origin):
    with (
        MailServer(tmp_path, scheme) as mail,
        Server(
            tmp_path, EMAIL_URL=mail.url, SSL_CERT_FILE=str(mail.certificate), **settings
        ) as server,
    ):
        ask_for_a_link(server, Host="localhost:8000")

        [message] = mail.received
        assert (message["From"], message["To"]) == (sender, "ada@example.org")
        [path] = re.findall(rf"{origin}(/accounts/reset/\S+)", message.get_content())
        ada, new = Visitor(server), "another long password"
        form = ada.get(path).headers["Location"]
        ada.post(form, data={"new_password1": new, "new_password2": new})
        assert ada.post("/accounts/login/", data={"username": "ada", "password": new}).is_redirect


def test_nothing_is_sent_to_a_mail_server_whose_certificate_is_unknown(tmp_path):
    with MailServer(tmp_path, "smtp+tls") as mail, Server(tmp_path, EMAIL_URL=mail.url) as server:
        ask_for_a_link(server)

    assert mail.received == []
    assert "CERTIFICATE_VERIFY_FAILED" in server.log
