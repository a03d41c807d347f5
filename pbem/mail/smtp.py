"""Sending over SMTP, always under verified TLS."""

import base64
import re
import smtplib
from collections.abc import Sequence
from contextlib import suppress
from email.message import EmailMessage

from pbem.engine.prose import counted
from pbem.engine.scenario import HOST
from pbem.errors import Refusal
from pbem.mail.connection import connection_refusal, login_refusal, server_words
from pbem.mail.credentials import secret_of
from pbem.mail.outgoing import Undeliverable, compose, compose_plain, describe
from pbem.mail.settings import SECONDS_TO_WAIT, Security, Server, Settings
from pbem.record.outgoing_mail import OutgoingMail
from pbem.record.schedule import HOUR
from pbem.storage.folder import Folder

_TLS_PORT, _STARTTLS_PORT = 465, 587
_LOGGED_IN, _CHALLENGE, _CLOSING, _FINAL, _TOO_LARGE = 235, 334, 421, 500, 552
# The sender's own quota: by its code, or by its words unless the code is of the recipient's
# address or mailbox (x.1.x, x.2.x).
_OVER_A_LIMIT = re.compile(
    r"\b[45]\.4\.5\b|SubmissionQuota|^(?!.*(\b[45]\.[12]\.\d|mailbox|recipient)).*"
    r"((sending|daily|hourly|rate) (limit|quota)|too many (mails|messages))",
    re.IGNORECASE,
)


class SmtpOutlet:
    patience = HOUR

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
            refusal = Undeliverable(f"There is no address for {mail.recipient}.", _no_address(mail))
            refusal.lacks_address = True
            raise refusal
        self._deliver(mail.address, compose(mail, self.settings.address, now))
        return True, f"Sent to {mail.address}: {describe(mail)}."

    def alert(self, to: str, lines: Sequence[str], now: int) -> bool:
        closing = (
            "You are told of each only once. `pbem status FOLDER` shows how every game stands."
        )
        self.write(to, f"pbem needs you: {counted(len(lines), 'problem')}", [*lines, closing], now)
        return True

    def write(self, to: str, subject: str, lines: Sequence[str], now: int) -> None:
        self._deliver(to, compose_plain(self.settings.address or "", to, subject, lines, now))

    def _deliver(self, address: str, message: EmailMessage) -> None:
        try:
            self._connection().sendmail(self.settings.address or "", [address], message.as_bytes())
        except smtplib.SMTPRecipientsRefused as error:
            raise self._refused(address, *error.recipients[address]) from None
        except smtplib.SMTPResponseException as error:
            is_sender = isinstance(error, smtplib.SMTPSenderRefused)
            raise self._refused(address, error.smtp_code, error.smtp_error, is_sender) from None
        except OSError as error:
            self.close()
            raise connection_refusal("smtp", self.server.server, self.port, error) from None

    def _refused(
        self, address: str, code: int, reply: bytes | str, is_sender: bool = False
    ) -> Undeliverable:
        words = f"{code} {server_words(reply)}".removesuffix(".")
        is_about_account = code != _TOO_LARGE and (
            is_sender or code == _CLOSING or bool(_OVER_A_LIMIT.search(words))
        )
        what = "to send any more mail" if is_about_account else f"the mail to {address}"
        refusal = Undeliverable(f"The server refused {what}: {words}.", "It will be tried again.")
        refusal.is_about_account, refusal.is_about_address = is_about_account, not is_about_account
        refusal.is_final = code >= _FINAL
        if is_about_account:
            # The rest of this pass's mail is refused here, without asking the server again.
            self._failure = refusal
        return refusal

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
        except OSError as error:
            self._failure = connection_refusal("smtp", self.server.server, self.port, error)
        self.close()
        raise self._failure

    def _connect(self) -> smtplib.SMTP:
        name, context, secret = self.server.server, self.settings.tls(), secret_of(self.settings)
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
        try:
            if self.settings.uses_a_token:
                credentials = f"user={self.user}\1auth=Bearer {secret}\1\1"
                _authenticate(self._client, "XOAUTH2", credentials)
            elif secret.isascii():
                self._client.login(self.user, secret)
            else:
                _authenticate(self._client, "PLAIN", f"\0{self.user}\0{secret}")
        except smtplib.SMTPAuthenticationError as error:
            reply = f"{error.smtp_code} {server_words(error.smtp_error, secret)}"
            raise login_refusal("smtp", self.user, reply, self.settings, secret) from None
        return self._client


def _no_address(mail: OutgoingMail) -> str:
    if mail.recipient == HOST:
        return "Add a `host address:` line to mail.yaml."
    return f"Give one with `pbem address GAME {mail.recipient} EMAIL`."


def _authenticate(client: smtplib.SMTP, mechanism: str, credentials: str) -> None:
    code, reply = client.docmd(
        "AUTH", f"{mechanism} {base64.b64encode(credentials.encode()).decode()}"
    )
    if code == _CHALLENGE:
        # XOAUTH2 gives its reason only after an empty answer.
        code, reply = client.docmd("")
    if code != _LOGGED_IN:
        raise smtplib.SMTPAuthenticationError(code, reply)
