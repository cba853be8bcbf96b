from socket import create_connection

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri


def test_a_slow_client_may_finish_the_closing_handshake(server):
    client = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/ws/games/missing/"))
    client.send_request(client.connect())
    with create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(b"".join(client.data_to_send()))
        while not client.close_rcvd:
            received = connection.recv(4096)
            assert received
            client.receive_data(received)

        connection.settimeout(1.1)  # As long as its answer might take on a poor line.
        with pytest.raises(TimeoutError):
            connection.recv(1)

    assert client.close_rcvd.code == 4404
