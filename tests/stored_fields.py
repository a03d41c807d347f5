"""What a release stores, in forms that can be frozen and compared with a later release's."""

import hashlib

from msgspec import UNSET, inspect

from pbem.engine.canonical import canonical
from pbem.engine.view import View
from pbem.record.archive import Manifest
from pbem.record.entries import Exchange, Lock, Notice, Share, Terms, Umpire
from pbem.record.letters import AnyLetter

RECORD = {
    "letter": AnyLetter,
    "paper": Terms | Exchange | Notice | Lock,
    "share": Share,
    "umpire": Umpire,
    "manifest": Manifest,
}


def position_hash(position):
    stored = canonical([position.state, position.events, position.throws, position.views])
    return hashlib.sha256(stored).hexdigest()[:16]


def types_of(rules):
    return {"state": rules.state_type, "view": View[rules.known_type, rules.event_type]}


def stored_fields(types):
    """For each struct, by its path and tag: the fields always written, and those that may be."""
    found = {}
    for path, kind in types.items():
        found |= _structs(inspect.type_info(kind), path, ())
    return found


def _structs(info, path, within):
    if isinstance(info, inspect.StructType) and info.cls not in within:
        path += f"<{info.tag}>" if info.tag else ""
        omits_defaults = getattr(info.cls, "__origin__", info.cls).__struct_config__.omit_defaults
        fields = {"always": [], "sometimes": []}
        for field in info.fields:
            may_be_left_out = not field.required and (omits_defaults or _is_unset(info, field))
            fields["sometimes" if may_be_left_out else "always"].append(field.encode_name)
            yield from _structs(field.type, f"{path}.{field.encode_name}", (*within, info.cls))
        yield path, {key: sorted(names) for key, names in fields.items()}
    inner = [getattr(info, name, None) for name in ("type", "item_type", "value_type")]
    for each in (*inner, *getattr(info, "types", ()), *getattr(info, "item_types", ())):
        yield from _structs(each, path, within) if each else ()


def _is_unset(info, field):
    kind = getattr(info.cls, "__origin__", info.cls)
    defaults = zip(kind.__struct_fields__[::-1], kind.__struct_defaults__[::-1], strict=False)
    return dict(defaults).get(field.name) is UNSET
