"""The password or token to log in with: from the environment, a command, or a sign-in."""

import os
import shlex
import subprocess
import sys

from pbem.errors import Refusal
from pbem.mail.settings import SECONDS_TO_WAIT, Settings


def secret_of(settings: Settings) -> str:
    if settings.microsoft:
        from pbem.mail.sign_in import access_token

        return access_token(settings)
    if command := settings.token_command or settings.password_command:
        return _output_of(command, "token" if settings.token_command else "password")
    if password := os.environ.get(settings.password_variable):
        return password
    raise Refusal(
        f"There is no password in the environment variable {settings.password_variable}.",
        "Set it, or give a `password command:` or `token command:`.",
    )


def _output_of(command: str, what: str) -> str:
    remedy = f"Run it by hand: its first line must be the {what}."
    try:
        words = (
            command
            if sys.platform == "win32"
            else list(map(os.path.expanduser, shlex.split(command)))
        )
        done = subprocess.run(
            words,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=SECONDS_TO_WAIT,
            check=False,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        why = error.strerror if isinstance(error, OSError) else type(error).__name__
        raise Refusal(f"The {what} command could not be run ({why}).", remedy) from None
    # A password is too short and too random for its encoding to be guessed.
    secret = os.fsdecode(done.stdout).partition("\n")[0].removesuffix("\r")
    if done.returncode or not secret:
        raise Refusal(f"The {what} command failed, with exit status {done.returncode}.", remedy)
    return secret
