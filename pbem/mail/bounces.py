"""Telling a bounce from a notice of delay or success, and finding the reason that it gives."""

import re
import textwrap
from email import message_from_bytes
from email.message import Message

import msgspec

_OUR_MESSAGE_ID = re.compile(rb"pbem\.([a-z0-9-]+)\.(\d+\.[0-9a-f]{16})@")
_LONGEST_READ = 200_000
_LONGEST_REASON = 500
_NOT_FAILED = re.compile(
    r"\b(delay(ed)?|warning|postponed|still (being|trying)|success|relay(ed)?\)|receipt)",
    re.IGNORECASE,
)
_FAILED = re.compile(r"fail|undeliver|not (be )?delivered|returned", re.IGNORECASE)
_STILL_TRYING = re.compile(
    r"warning (message )?only|only a (temporary|warning)|not need to re-?send|"
    r"will (continue|keep|be retried|retry)|attempts will continue",
    re.IGNORECASE,
)
_ORIGINAL_MAIL = re.compile(
    r"^(return-path|received|message-id):|^\W*(original message|.*copy of the message)", re.I | re.M
)
_REPLY_CODE = re.compile(r"(?<![\w.-])(5\d\d[ :-]|#?5\.\d{1,3}\.\d{1,3}\b(?!\.\d))")


class Bounce(msgspec.Struct, frozen=True):
    game: str
    bundle: str
    why: str


def is_delivery_notice(headers: Message, sender: str) -> bool:
    is_report = headers.get_content_type() == "multipart/report"
    report_type = str(headers.get_param("report-type", "")).lower()
    from_daemon = sender.lower().partition("@")[0] in ("mailer-daemon", "postmaster")
    is_about_delivery = is_report and report_type.endswith("delivery-status")
    has_no_sender = str(headers.get("Return-Path", "")).strip() == "<>"
    is_failure = has_no_sender and bool(_FAILED.search(str(headers.get("Subject", ""))))
    return is_about_delivery or from_daemon or is_failure or "X-Failed-Recipients" in headers


def bounces_in(notice: bytes) -> tuple[Bounce, ...]:
    """One for each of pbem's own mails that a delivery notice says has failed."""
    named = dict.fromkeys(_OUR_MESSAGE_ID.findall(notice))
    why = failure_in(notice) if named else None
    return tuple(Bounce(game.decode(), name.decode(), why) for game, name in named) if why else ()


def failure_in(notice: bytes) -> str | None:
    """Why a mail could not be delivered, or None if this notice is not of a failure."""
    message = message_from_bytes(notice[:_LONGEST_READ])
    text = _ORIGINAL_MAIL.split(_first_text(message))[0]
    recipients = [each for each in _status_fields(message) if each["Action"]]
    failed = [r for r in recipients if str(r["Action"]).lower().startswith(("fail", "expired"))]
    if not failed and (recipients or _is_only_news(str(message.get("Subject", "")), text)):
        return None
    fields = failed[0] if failed else Message()
    diagnosis = re.sub(r"^\s*[\w-]+\s*;", "", str(fields.get("Diagnostic-Code", "")))
    status = f"Status {fields['Status']}." if fields["Status"] else ""
    why = textwrap.shorten(diagnosis.strip() or f"{status} {_reason_in(text)}", _LONGEST_REASON)
    return why.encode("utf-8", "replace").decode() or "no reason given"


def _status_fields(message: Message) -> list[Message]:
    """The groups of fields in RFC 3464's delivery-status part, which some servers send as text."""
    for part in message.walk():
        if part.get_content_type() == "message/delivery-status":
            return [each for each in part.get_payload() if isinstance(each, Message)]
    groups = re.findall(r"(?im)^Action:.*(?:\n.*\S.*)*", _first_text(message))
    return [message_from_bytes(each.encode()) for each in groups]


def _first_text(message: Message) -> str:
    part = next((each for each in message.walk() if not each.is_multipart()), message)
    content = part.get_payload(decode=True)
    return content.decode("utf-8", "replace") if isinstance(content, bytes) else ""


def _is_only_news(subject: str, text: str) -> bool:
    is_hopeful = _NOT_FAILED.search(subject) and not _FAILED.search(subject)
    return bool(is_hopeful or _STILL_TRYING.search(" ".join(text.split())))


def _reason_in(text: str) -> str:
    """With no diagnosis in fields: the text from the other server's reply on, or else all of it."""
    for paragraph in re.split(r"\n\s*\n", text):
        if reply := _REPLY_CODE.search(paragraph):
            return paragraph if reply[0].startswith("#") else paragraph[reply.start() :]
    return text
