"""The limit on wrong passwords, behind a proxy, on a database that checks what an address is."""

import pytest

from tests.support.server import Server
from tests.support.services import SECRET_KEY
from tests.support.visitor import PASSWORD, Visitor

WRONG, LOCKED, IN = 200, 429, 302


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres):
    settings = {"RATE_LIMITS": "on", "LOGIN_ATTEMPTS": "2", "TRUSTED_PROXIES": "1"}
    settings |= {"DATABASE_URL": postgres.new_database(), "SECRET_KEY": SECRET_KEY}
    with Server(tmp_path_factory.mktemp("logins"), **settings) as server:
        yield server


def log_in(account, password, address="203.0.113.9"):
    form = {"username": account.name, "password": password}
    headers = {"X-Forwarded-For": address}
    return Visitor(account.server).post("/accounts/login/", data=form, headers=headers).status_code


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("203.0.113.5:4711", "203.0.113.5:4712", "203.0.113.6:4711"),
        ("[2001:db8::1]:4711", "2001:db8::ffff", "[2001:db8:0:1::1]"),
        ("::ffff:203.0.113.5", "forged, 203.0.113.5", "::ffff:203.0.113.6"),
        ("unknown", "_hidden", "fe80::1%eth0"),
    ],
)
def test_attempts_are_counted_by_network_however_a_proxy_writes_it(site, first, same, other):
    ada = Visitor(site).sign_up()

    assert [log_in(ada, "wrong", first), log_in(ada, "wrong", same)] == [WRONG, LOCKED]
    assert [log_in(ada, PASSWORD, first), log_in(ada, PASSWORD, other)] == [LOCKED, IN]


def test_trying_during_the_wait_does_not_prolong_it(site):
    def let_pass(minutes):
        site.sql(
            f"UPDATE axes_accessattempt SET attempt_time = attempt_time - '{minutes} min'::interval"
        )

    ada = Visitor(site).sign_up()
    log_in(ada, "wrong"), log_in(ada, "wrong")

    let_pass(10)
    assert log_in(ada, PASSWORD) == LOCKED
    let_pass(6)
    assert log_in(ada, PASSWORD) == IN


def test_zero_attempts_means_no_limit(tmp_path):
    with Server(tmp_path, RATE_LIMITS="on", LOGIN_ATTEMPTS="0") as server:
        ada = Visitor(server).sign_up()

        assert [log_in(ada, "wrong"), log_in(ada, PASSWORD)] == [WRONG, IN]
