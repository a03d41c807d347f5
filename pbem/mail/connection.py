"""Why a mail server could not be reached, in words that say what to mend."""

import socket
import ssl

from pbem.errors import Refusal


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
    return Refusal(f"{where} broke off: {error}.", "Nothing is lost: the next pass tries again.")


def login_refusal(protocol: str, user: str, *, by_token: bool) -> Refusal:
    remedy = (
        "Check that the token is fresh and allows mail."
        if by_token
        else "Check the password. Most providers want an app password or OAuth2, not the usual one."
    )
    return Refusal(f"The {protocol.upper()} server refused the login of {user}.", remedy)
