"""Canonical JSON: the one spelling of a value that is hashed, signed and stored."""

from typing import Any

import msgspec

_encoder = msgspec.json.Encoder(order="sorted")


def canonical(value: object) -> bytes:
    """UTF-8, keys sorted, no spaces."""
    return _encoder.encode(value)


def plain(value: object) -> Any:
    """The value as dicts, lists, strings and numbers, just as storage would give it back."""
    return msgspec.json.decode(canonical(value))


def readable(value: object) -> str:
    return msgspec.json.format(canonical(value), indent=2).decode() + "\n"
