"""An amendment as a game master types it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from pbem.errors import Refusal
from pbem.storage.files import read_incoming
from pbem.text import decode


def read_values(typed: Mapping[str, str]) -> dict[str, Any]:
    """Each as JSON, or else as the word that it is."""

    def value(text: str) -> Any:
        try:
            return msgspec.json.decode(text)
        except msgspec.DecodeError:
            return text

    return {path: value(text) for path, text in typed.items()}


def read_edited_state(file: Path | bytes | None) -> Any:
    name = file if isinstance(file, Path) else "The edited state"
    try:
        return json.loads(decode(read_incoming(file))) if file else None
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal.cause}", refusal.remedy) from None
    except RecursionError:
        raise Refusal(
            f"{name} is nested too deep.", "Edit a copy that `pbem look` wrote."
        ) from None
    except json.JSONDecodeError as error:
        raise Refusal(f"{name}:{error.lineno}: {error.msg}.", "Mend the JSON.") from None
