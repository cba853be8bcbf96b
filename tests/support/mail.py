"""An SMTP server on loopback that insists on TLS and a password."""

import email
import email.policy
import ssl
import subprocess
from urllib.parse import quote

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.programs import find, free_port

USER, PASSWORD = "game@example.org", "$p@ss:w/rd?#+ 100%&"


class MailServer:
    """Use it as a context manager. `scheme` is `smtp+tls` or `smtp+ssl`."""

    def __init__(self, directory, scheme):
        self.received = []
        self.certificate, key = directory / "mail.pem", directory / "mail.key"
        request = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
            " -subj /CN=mail -addext subjectAltName=IP:127.0.0.1"
        )
        command = [find("openssl", install="OpenSSL"), *request.split()]
        command += ["-keyout", key, "-out", self.certificate]
        subprocess.run(command, check=True, capture_output=True)
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(self.certificate, key)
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
