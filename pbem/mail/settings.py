"""`mail.yaml`: where a folder's mail comes from and goes to. It never holds a password."""

import ssl
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from pbem.engine.checklist import Checklist
from pbem.engine.prose import folded
from pbem.engine.scenario import Data
from pbem.errors import Refusal
from pbem.reading.document import Pairs, Unreadable
from pbem.reading.parsing import read_typed
from pbem.reading.structs import read_as
from pbem.storage.files import read_incoming
from pbem.text import decode, is_mail_address

TOKEN_FILE = "mail.token"
SECONDS_TO_WAIT = 60

_PATHS = ("certificates", "maildir", "mbox", "drafts", "shared_folder")


class Security(StrEnum):
    TLS = "tls"
    STARTTLS = "starttls"


class Server(Data, frozen=True):
    server: str
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    security: Security | None = None
    user: str | None = None
    folders: tuple[str, ...] = ("INBOX",)

    def __post_init__(self) -> None:
        with Checklist() as check:
            check.require(self.server, "server is blank. Give its name", "server")


class Microsoft(Data, frozen=True):
    """An application that the user has registered, to sign in with."""

    client_id: str
    authority: str = "https://login.microsoftonline.com/common"
    token_file: str = TOKEN_FILE


class Settings(Data, frozen=True):
    address: str | None = None
    host_address: str | None = None
    alerts: str | None = None
    """Where trouble that needs the game master is mailed, if not to `address`."""
    imap: Server | None = None
    smtp: Server | None = None
    password_variable: str = "PBEM_PASSWORD"
    password_command: str | None = None
    token_command: str | None = None
    microsoft: Microsoft | None = None
    certificates: str | None = None
    maildir: str | None = None
    mbox: str | None = None
    drafts: str | None = None
    shared_folder: str | None = None
    piped: bool = False
    """Every mail is handed over with --stdin as it comes, so there is no mailbox to read."""

    def __post_init__(self) -> None:
        with Checklist() as check:
            for address in filter(None, (self.address, self.host_address, self.alerts)):
                cause = f"{address!r} is not a plain mail address, as name@example.org is"
                check.require(is_mail_address(address), cause, address)
            is_nameless = (self.imap or self.smtp) and not self.address
            check.require(
                not is_nameless,
                "A mail account needs an `address:` line",
                "imap" if self.imap else "smtp",
            )
            cause = "Give a password command or a token command, not both"
            check.require(
                not (self.password_command and self.token_command), cause, "token command"
            )
            is_doubled = self.microsoft and (self.password_command or self.token_command)
            check.require(not is_doubled, "A `microsoft:` sign-in needs no command", "microsoft")

    @property
    def uses_a_token(self) -> bool:
        return bool(self.token_command or self.microsoft)

    def user_of(self, server: Server) -> str:
        return server.user or self.address or ""

    def tls(self) -> ssl.SSLContext:
        """The server's certificate and name are always checked."""
        try:
            return ssl.create_default_context(cafile=self.certificates)
        except OSError:
            cause = f"{self.certificates} cannot be read as certificates."
            raise Refusal(cause, "Correct `certificates:`.") from None


def read_settings(file: Path) -> Settings:
    try:
        keys = (*Settings.__struct_encode_fields__, "password", "token")
        document, _ = read_typed(decode(read_incoming(file)), keys)
        _refuse_passwords(document)
        settings = read_as(Settings, document)
    except Unreadable as error:
        raise Refusal(error.in_file(file)) from None
    except Refusal as refusal:
        raise Refusal(f"{file}: {refusal.cause}", refusal.remedy) from None
    if account := settings.microsoft:
        token_file = str(file.parent / Path(account.token_file).expanduser())
        settings = replace(settings, microsoft=replace(account, token_file=token_file))
    given = {name: Path(path).expanduser() for name in _PATHS if (path := getattr(settings, name))}
    return replace(settings, **{name: str(file.parent / path) for name, path in given.items()})


def _refuse_passwords(node: object) -> None:
    for key, value in node.pairs if isinstance(node, Pairs) else ():
        if folded(key.text) in ("password", "token"):
            raise Unreadable(
                key.line or 1,
                "pbem does not keep passwords in files. Remove this line, and put the password "
                "in the environment variable PBEM_PASSWORD or give a `password command:`.",
            )
        _refuse_passwords(value)
