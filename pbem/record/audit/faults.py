"""Naming the first thing in an archive that is wrong."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import msgspec

from pbem.errors import Refusal
from pbem.referee.amendment import BadAmendment


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Refusal(f"{fault}.")


@contextmanager
def examining(part: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, BadAmendment, msgspec.DecodeError) as fault:
        raise Refusal(
            f"The archive fails at {part}: {fault.cause if isinstance(fault, Refusal) else fault}",
            "It was damaged or altered, or the host did not play fair. Keep it, and your seat.",
        ) from None


def examining_entry(exchange: int) -> AbstractContextManager[None]:
    return examining(f"the entry for exchange {exchange}")
