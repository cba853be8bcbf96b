"""An SMTP server on loopback that insists on TLS and a password."""

import email
import email.policy
import ssl
from urllib.parse import quote

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.programs import free_port

USER, PASSWORD = "game@example.org", "$p@ss:w/rd?#+ 100%&"


class MailServer:
    """Use it as a context manager. `scheme` is `smtp+tls` or `smtp+ssl`."""

    def __init__(self, directory, scheme):
        self.received = []
        authority = trustme.CA()
        self.certificate = directory / "authority.pem"
        authority.cert_pem.write_to_path(self.certificate)
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        if scheme == "smtp+tls":
            tls = {"tls_context": context, "require_starttls": True}
        else:  # aiosmtpd counts only STARTTLS as TLS.
            tls = {"ssl_context": context, "auth_require_tls": False}
        port = free_port()
        self.url = f"{scheme}://{quote(USER)}:{quote(PASSWORD, safe='')}@127.0.0.1:{port}"
        self._controller = Controller(self, "127.0.0.1", port, authenticator=self._admit, **tls)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *exception):
        self._controller.stop()

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if not session.authenticated:
            return "530 Authentication required"
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"

    def _admit(self, server, session, envelope, mechanism, login):
        return AuthResult(success=login == (USER.encode(), PASSWORD.encode()), handled=False)
