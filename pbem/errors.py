"""The one error that pbem shows to its users."""


class Refusal(Exception):
    """Something could not be done. Says why, and what to do about it."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause} {remedy}".strip())
        self.cause = cause
        self.remedy = remedy
