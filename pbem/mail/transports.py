"""The ways in and the way out that a set of settings names."""

from collections.abc import Iterator
from pathlib import Path

from pbem.mail import folders as local
from pbem.mail.inbox import Inbox
from pbem.mail.local_outlets import ByHand, Drafts, SharedFolder
from pbem.mail.outgoing import Outlet
from pbem.mail.settings import Settings


def inboxes_of(settings: Settings) -> Iterator[Inbox]:
    if settings.imap:
        from pbem.mail.imap import ImapInbox

        yield ImapInbox(settings, settings.imap)
    for kind, path, entries in (
        ("Maildir", settings.maildir, local.maildir_entries),
        ("mbox", settings.mbox, local.mbox_entries),
        ("shared folder", settings.shared_folder, local.shared_folder_entries),
    ):
        if path:
            yield local.LocalInbox(kind, Path(path), entries)


def outlet_of(settings: Settings) -> Outlet:
    if settings.drafts:
        return Drafts(Path(settings.drafts), settings.address)
    if settings.shared_folder:
        return SharedFolder(Path(settings.shared_folder))
    if settings.smtp:
        from pbem.mail.smtp import SmtpOutlet

        return SmtpOutlet(settings, settings.smtp)
    return ByHand()


def can_send(outlet: Outlet) -> bool:
    return not isinstance(outlet, ByHand)
