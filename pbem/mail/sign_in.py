"""Signing in to Outlook.com or Microsoft 365, through MSAL's device flow."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pbem.errors import Refusal
from pbem.mail.settings import SECONDS_TO_WAIT, Settings
from pbem.storage.files import write_file

SCOPES = [
    "https://outlook.office.com/IMAP.AccessAsUser.All",
    "https://outlook.office.com/SMTP.Send",
]

_SIGN_IN = "Run `pbem mail FOLDER --sign-in`."


def sign_in(settings: Settings, tell: Callable[[str], None]) -> str:
    """Have the user approve pbem in any browser, and keep the token. Says who signed in."""
    with _application(settings) as application:
        flow = application.initiate_device_flow(SCOPES)
        if "user_code" not in flow:
            raise _refused(flow, "Check the client id, and that it allows public client flows.")
        tell(flow["message"])
        # One file serves one account, so that a second sign-in replaces the first.
        earlier = application.get_accounts()
        result = application.acquire_token_by_device_flow(flow)
        if "access_token" not in result:
            raise _refused(result, "Try again.")
        user = result.get("id_token_claims", {}).get("preferred_username", settings.address)
        for account in (each for each in earlier if each["username"].lower() != user.lower()):
            application.remove_account(account)
        return str(user)


def access_token(settings: Settings) -> str:
    """From the token file, renewed if it has run out."""
    with _application(settings) as application:
        accounts = application.get_accounts()
        result = accounts and application.acquire_token_silent_with_error(SCOPES, accounts[0])
        if not result:
            raise Refusal(f"Nobody is signed in for {settings.address}.", _SIGN_IN)
        if "access_token" not in result:
            raise _refused(result, _SIGN_IN)
        return str(result["access_token"])


@contextmanager
def _application(settings: Settings) -> Iterator[Any]:
    try:
        import msal
    except ImportError:
        remedy = "Install pbem with its `microsoft` extra, or run: python -m pip install msal"
        raise Refusal("Signing in to Microsoft needs the msal package.", remedy) from None
    account, cache = settings.microsoft, msal.SerializableTokenCache()
    if account is None:
        remedy = "Add `microsoft: {client id: ...}` to mail.yaml, as the game master's guide shows."
        raise Refusal("These settings name no Microsoft application to sign in with.", remedy)
    file = Path(account.token_file)
    try:
        cache.deserialize(file.read_text("utf-8") if file.exists() else None)
    except ValueError:
        raise Refusal(f"{file} is damaged.", f"Delete it. {_SIGN_IN}") from None
    try:
        yield msal.PublicClientApplication(
            account.client_id,
            authority=account.authority,
            instance_discovery=False,
            token_cache=cache,
            verify=settings.certificates or True,
            timeout=SECONDS_TO_WAIT,
        )
    except (OSError, ValueError, RuntimeError) as error:
        cause = f"{account.authority} could not be used to sign in ({type(error).__name__})."
        raise Refusal(cause, "Check your connection, and any `authority:`.") from None
    if cache.has_state_changed:
        write_file(file, cache.serialize())


def _refused(answer: dict[str, Any], remedy: str) -> Refusal:
    why = str(answer.get("error_description") or answer.get("error")).splitlines()[0]
    return Refusal(f'Microsoft refused the sign-in: "{why}"', remedy)
