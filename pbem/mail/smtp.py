"""Sending over SMTP, always under verified TLS."""

import base64
import smtplib
from contextlib import suppress

from pbem.engine.scenario import HOST
from pbem.errors import Refusal
from pbem.mail.connection import connection_refusal, login_refusal
from pbem.mail.outgoing import Undeliverable, compose, describe
from pbem.mail.settings import SECONDS_TO_WAIT, Security, Server, Settings
from pbem.record.outgoing_mail import OutgoingMail
from pbem.storage.folder import Folder

_TLS_PORT, _STARTTLS_PORT = 465, 587
_LOGGED_IN = 235


class SmtpOutlet:
    def __init__(self, settings: Settings, server: Server) -> None:
        self.settings, self.server = settings, server
        self.user = settings.user_of(server)
        self.port = server.port or (
            _TLS_PORT if server.security is Security.TLS else _STARTTLS_PORT
        )
        self._client: smtplib.SMTP | None = None
        self._failure: Refusal | None = None

    def send(self, mail: OutgoingMail, folder: Folder, now: int) -> tuple[bool, str]:
        if mail.address is None:
            raise Undeliverable(f"There is no address for {mail.recipient}.", _no_address(mail))
        message = compose(mail, self.settings.address, now)
        try:
            self._connection().sendmail(
                self.settings.address or "", [mail.address], message.as_bytes()
            )
        except smtplib.SMTPRecipientsRefused as error:
            raise _refused(mail, *error.recipients[mail.address]) from None
        except smtplib.SMTPResponseException as error:
            self.close()
            raise _refused(mail, error.smtp_code, error.smtp_error) from None
        except OSError as error:
            self.close()
            raise connection_refusal("smtp", self.server.server, self.port, error) from None
        return True, f"Sent to {mail.address}: {describe(mail)}."

    def check(self) -> str:
        self._connection()
        return f"SMTP: logged in to {self.server.server} as {self.user}."

    def close(self) -> None:
        if self._client:
            with suppress(OSError):
                self._client.quit()
            self._client.close()
        self._client = None

    def _connection(self) -> smtplib.SMTP:
        # A failed login is not tried again in this pass, lest the account be locked.
        if self._failure:
            raise self._failure
        try:
            return self._client or self._connect()
        except Refusal as refusal:
            self._failure = refusal
        except smtplib.SMTPAuthenticationError:
            by_token = bool(self.settings.token_command)
            self._failure = login_refusal("smtp", self.user, by_token=by_token)
        except OSError as error:
            self._failure = connection_refusal("smtp", self.server.server, self.port, error)
        self.close()
        raise self._failure

    def _connect(self) -> smtplib.SMTP:
        name, context, secret = self.server.server, self.settings.tls(), self.settings.secret()
        usual = Security.TLS if self.port == _TLS_PORT else Security.STARTTLS
        # Naming the address's domain spares a look-up of this machine's name, and keeps it private.
        domain = (self.settings.address or "").rpartition("@")[2]
        if (self.server.security or usual) is Security.TLS:
            self._client = smtplib.SMTP_SSL(
                name, self.port, domain, timeout=SECONDS_TO_WAIT, context=context
            )
        else:
            self._client = smtplib.SMTP(name, self.port, domain, timeout=SECONDS_TO_WAIT)
            self._client.starttls(context=context)
        self._client.ehlo()
        if self.settings.token_command:
            _authenticate(self._client, "XOAUTH2", f"user={self.user}\1auth=Bearer {secret}\1\1")
        elif secret.isascii():
            self._client.login(self.user, secret)
        else:
            _authenticate(self._client, "PLAIN", f"\0{self.user}\0{secret}")
        return self._client


def _no_address(mail: OutgoingMail) -> str:
    if mail.recipient == HOST:
        return "Add a `host address:` line to mail.yaml."
    return f"Give one with `pbem address GAME {mail.recipient} EMAIL`."


def _authenticate(client: smtplib.SMTP, mechanism: str, credentials: str) -> None:
    code, reply = client.docmd(
        "AUTH", f"{mechanism} {base64.b64encode(credentials.encode()).decode()}"
    )
    if code != _LOGGED_IN:
        raise smtplib.SMTPAuthenticationError(code, reply)


def _refused(mail: OutgoingMail, code: int, reply: bytes | str) -> Undeliverable:
    words = reply.decode("ascii", "replace") if isinstance(reply, bytes) else reply
    cause = f"The server refused the mail to {mail.address}: {code} {' '.join(words.split())}."
    return Undeliverable(cause, "It will be tried again.")
