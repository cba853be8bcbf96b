"""What the server's log leaves out."""

import asyncio

import pytest


@pytest.mark.parametrize(("error", "is_logged"), [(asyncio.CancelledError, False), (OSError, True)])
def test_an_unread_failure_is_logged_unless_it_is_a_hang_up(caplog, error, is_logged):
    loop = asyncio.new_event_loop()

    loop.create_future().set_exception(error())

    loop.close()
    assert ("never retrieved" in caplog.text) is is_logged
