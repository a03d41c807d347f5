"""Reading a mailbox over IMAP. It is opened read-only, so no mail is moved or marked."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, timedelta

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError

from pbem.engine.prose import listed
from pbem.envelope.armour import LARGEST_FILE
from pbem.errors import Refusal
from pbem.mail.connection import connection_refusal, login_refusal
from pbem.mail.incoming import SPAM_FOLDER, Fetched, Mail, read_mail
from pbem.mail.settings import SECONDS_TO_WAIT, Security, Server, Settings

_TLS_PORT, _STARTTLS_PORT = 993, 143
# A search by date goes by the server's own time zone.
_MARGIN = timedelta(days=2)


class ImapInbox:
    def __init__(self, settings: Settings, server: Server) -> None:
        self.settings, self.server = settings, server
        self.user = settings.user_of(server)
        self.port = server.port or (
            _STARTTLS_PORT if server.security is Security.STARTTLS else _TLS_PORT
        )

    def fetch(self, bookmarks: Sequence[dict[str, str]], since: str) -> Fetched:
        fetched = Fetched([], {})
        with self._connected() as client:
            for folder in self._folders(client):
                mailbox = f"imap {self.user} {self.server.server} {folder}"
                validity = client.select_folder(folder, readonly=True)[b"UIDVALIDITY"]
                done = min(_last_read(each.get(mailbox, ""), validity) for each in bookmarks)
                criteria = [
                    "UID",
                    f"{done + 1}:*",
                    "SINCE",
                    date.fromisoformat(since[:10]) - _MARGIN,
                ]
                # `N:*` also matches the newest message, however old.
                uids = sorted(uid for uid in client.search(criteria) if uid > done)
                fetched.mails.extend(filter(None, (_download(client, uid) for uid in uids)))
                fetched.bookmarks[mailbox] = f"{validity} {max(uids, default=done)}"
        return fetched

    def check(self) -> str:
        with self._connected() as client:
            folders = self._folders(client)
        return f"IMAP: logged in to {self.server.server} as {self.user}; reads {listed(folders)}."

    def _folders(self, client: IMAPClient) -> list[str]:
        on_server = {name: flags for flags, _, name in client.list_folders()}
        for name in self.server.folders:
            if name.upper() != "INBOX" and name not in on_server:
                raise Refusal(f"The mailbox has no folder {name}.", f"It has {listed(on_server)}.")
        spam = [
            name
            for name, flags in on_server.items()
            if rb"\Noselect" not in flags and (rb"\Junk" in flags or SPAM_FOLDER.fullmatch(name))
        ]
        return list(dict.fromkeys([*self.server.folders, *spam]))

    @contextmanager
    def _connected(self) -> Iterator[IMAPClient]:
        settings, name = self.settings, self.server.server
        usual = Security.STARTTLS if self.port == _STARTTLS_PORT else Security.TLS
        begins_with_tls = (self.server.security or usual) is Security.TLS
        context, secret, client = settings.tls(), settings.secret(), None
        try:
            client = IMAPClient(
                name, self.port, ssl=begins_with_tls, ssl_context=context, timeout=SECONDS_TO_WAIT
            )
            client.normalise_times = False
            if not begins_with_tls:
                client.starttls(context)
            if settings.token_command:
                client.oauth2_login(self.user, secret)
            elif secret.isascii():
                client.login(self.user, secret)
            else:
                client.plain_login(self.user, secret)
            yield client
        except LoginError:
            raise login_refusal("imap", self.user, by_token=bool(settings.token_command)) from None
        except (OSError, IMAPClientError) as error:
            raise connection_refusal("imap", name, self.port, error) from None
        finally:
            if client:
                with suppress(OSError, IMAPClientError):
                    client.logout()
                with suppress(OSError):
                    client.shutdown()


def _last_read(bookmark: str, validity: int) -> int:
    """A changed UIDVALIDITY means that the numbers have been dealt afresh."""
    was_valid, _, uid = bookmark.partition(" ")
    return int(uid) if was_valid == str(validity) else 0


def _download(client: IMAPClient, uid: int) -> Mail | None:
    facts = client.fetch([uid], ["RFC822.SIZE", "INTERNALDATE"]).get(uid)
    if not facts or facts[b"RFC822.SIZE"] > LARGEST_FILE:
        return None
    raw = client.fetch([uid], ["BODY.PEEK[]"]).get(uid, {}).get(b"BODY[]") or b""
    return read_mail(raw, int(facts[b"INTERNALDATE"].timestamp()))
