"""The one error that pbem shows to its users."""

UPGRADE = "Upgrade pbem, or in a browser get a newer copy of its page, and then try again."


class Refusal(Exception):
    """Something could not be done. Says why, and what to do about it."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause} {remedy}".strip())
        self.cause = cause
        self.remedy = remedy


class UnusableFolder(Refusal):
    """The fault lies with a host's or a seat's own folder, and not with what it was given."""


class TooNew(Refusal):
    """What was given may be sound, but only a later pbem can read it."""


def explain(error: Exception) -> str:
    """Any failure, as a user may be shown it."""
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, OSError):
        if not error.strerror:
            return (
                "A file could not be copied or written. Check its permissions and the disk's room."
            )
        where = f"{error.filename}: " if error.filename else ""
        return f"{where}{error.strerror}. Check the name, its permissions and the disk's room."
    # The details could show a host a secret, so they wait to be asked for.
    return (
        f"pbem has a fault of its own ({type(error).__name__}), and this step was not taken. "
        "Please report it. PBEM_DEBUG=1 shows the details, which may hold secrets."
    )


def describe_error(error: BaseException) -> str:
    """What stopped the rules from working with data that a person edited."""
    if isinstance(error, KeyError) and error.args:
        return f"nothing is called {error.args[0]}"
    return str(error).rstrip(".") or type(error).__name__
