"""A logged-in IMAP connection, which is made again if it breaks."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError

from pbem.mail.connection import connection_refusal, login_refusal
from pbem.mail.credentials import secret_of
from pbem.mail.settings import SECONDS_TO_WAIT, Security, Server, Settings

_TLS_PORT, _STARTTLS_PORT = 993, 143


class ImapConnection:
    def __init__(self, settings: Settings, server: Server) -> None:
        self.settings, self.server = settings, server
        self.user = settings.user_of(server)
        self.port = server.port or (
            _STARTTLS_PORT if server.security is Security.STARTTLS else _TLS_PORT
        )
        self._client: IMAPClient | None = None

    @property
    def client(self) -> IMAPClient:
        return self._client or self._connect()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Any failure inside becomes a `Refusal`, and the connection is closed afterwards."""
        try:
            yield
        except (OSError, IMAPClientError) as error:
            self.close()
            raise connection_refusal("imap", self.server.server, self.port, error) from None
        finally:
            if self._client:
                with suppress(OSError, IMAPClientError):
                    self._client.logout()
            self.close()

    def close(self) -> None:
        if self._client:
            with suppress(OSError):
                self._client.shutdown()
        self._client = None

    def _connect(self) -> IMAPClient:
        usual = Security.STARTTLS if self.port == _STARTTLS_PORT else Security.TLS
        begins_with_tls = (self.server.security or usual) is Security.TLS
        context, secret = self.settings.tls(), secret_of(self.settings)
        client = self._client = IMAPClient(
            self.server.server,
            self.port,
            ssl=begins_with_tls,
            ssl_context=context,
            timeout=SECONDS_TO_WAIT,
        )
        client.normalise_times = False
        if not begins_with_tls:
            client.starttls(context)
        try:
            if self.settings.uses_a_token:
                client.oauth2_login(self.user, secret)
            elif secret.isascii():
                client.login(self.user, secret)
            else:
                client.plain_login(self.user, secret)
        except LoginError as error:
            raise login_refusal("imap", self.user, error, self.settings, secret) from None
        return client
