"""Why a mail server could not be reached, in words that say what to mend."""

import re
import socket
import ssl

from pbem.errors import Refusal
from pbem.mail.settings import Settings

_LONGEST_QUOTE = 400


def connection_refusal(protocol: str, server: str, port: int, error: Exception) -> Refusal:
    where = f"The {protocol.upper()} server {server}:{port}"
    if isinstance(error, ssl.SSLCertVerificationError):
        return Refusal(
            f"{where} has a certificate that cannot be trusted ({error.verify_message}).",
            "Check its name. For a private server, give its authority under `certificates:`.",
        )
    if isinstance(error, ssl.SSLError) and error.reason == "WRONG_VERSION_NUMBER":
        remedy = f"Check the port, or write `security: starttls` under `{protocol}:`."
        return Refusal(f"{where} does not begin with TLS.", remedy)
    if isinstance(error, socket.gaierror):
        return Refusal(f"{where} cannot be found.", "Check its name and your connection.")
    if isinstance(error, ConnectionRefusedError):
        return Refusal(f"{where} refused the connection.", "Check the port, and that it is up.")
    if isinstance(error, TimeoutError):
        return Refusal(f"{where} did not answer in time.", "Check the port and `security:`.")
    return Refusal(
        f"{where} broke off: {server_words(error)}.", "Nothing is lost: the next pass tries again."
    )


def login_refusal(
    protocol: str, user: str, reply: Exception | bytes | str, settings: Settings, secret: str
) -> Refusal:
    remedy = (
        "Check that the token is fresh and allows mail."
        if settings.uses_a_token
        else "Check the password. Most providers want an app password or OAuth2, not the usual one."
    )
    # Some servers quote the command that they refuse.
    words = server_words(reply, hiding=secret)
    return Refusal(f'The {protocol.upper()} server refused the login of {user}: "{words}".', remedy)


def server_words(reply: Exception | bytes | str, hiding: str = "") -> str:
    """A server's own reason, on one line."""
    said = reply.args[0] if isinstance(reply, Exception) and len(reply.args) == 1 else reply
    text = said.decode("utf-8", "replace") if isinstance(said, bytes) else str(said)
    # IMAPClient passes on some replies as Python would print their bytes.
    text = re.sub(r"""\bb(['"])(.*)\1""", r"\2", text.replace(hiding, "***") if hiding else text)
    return " ".join(text.split())[:_LONGEST_QUOTE]
