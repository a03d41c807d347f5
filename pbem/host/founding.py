"""A new game: its terms, and an invitation for each side."""

import re
import secrets
from collections.abc import Mapping
from pathlib import Path

import msgspec

from pbem.engine.canonical import canonical
from pbem.engine.prose import hint, matching
from pbem.engine.rules import AnyRules
from pbem.engine.scenario import HOST
from pbem.envelope.keys import Keys
from pbem.errors import Refusal
from pbem.host.store import TABLES, HostStore
from pbem.record.chain import Chain
from pbem.record.entries import Party, Terms, check_name
from pbem.record.letters import Invitation, write_invitation
from pbem.record.signed import signed
from pbem.storage.folder import Folder
from pbem.text import is_one_plain_line

# No vowels, so that it spells nothing, and no characters that look alike.
_SUFFIX_CHARACTERS = "bcdfghjkmnpqrstvwxz23456789"


def found_game(
    folder: Folder, rules: AnyRules, players: Mapping[str, str], host_plays: str | None, name: str
) -> None:
    scenario = rules.scenario
    addresses = {_side(rules, side): _address(address) for side, address in players.items()}
    game = f"{scenario.name}-{''.join(secrets.choice(_SUFFIX_CHARACTERS) for _ in range(4))}"
    keys = Keys.generate()
    terms = Terms(
        game=game,
        rules=scenario.rules,
        edition=rules.edition,
        scenario=msgspec.Raw(canonical(scenario)),
        host_plays=_side(rules, host_plays) if host_plays else None,
        host=Party(check_name(name), keys.public, Chain(game, HOST).tip(keys.dice_secret)),
    )
    folder.create(keys)
    with folder.transaction(new=TABLES) as db:
        store = HostStore(folder, db)
        store.add_entry(0, signed(terms, keys))
        for side in scenario.side_ids:
            store.add_side(side, addresses.get(side), secrets.token_hex(16))
            _invite(store, side)


def _invite(store: HostStore, side: str) -> Path:
    terms = store.entry(0)
    invitation = Invitation(
        game=store.terms.game,
        exchange=0,
        sender=HOST,
        recipient=side,
        opened_by=terms.digest,
        terms=terms,
        token=store.token(side),
    )
    return store.post(side, "invitation", write_invitation(signed(invitation, store.folder.keys)))


def _side(rules: AnyRules, typed: str) -> str:
    sides: tuple[str, ...] = rules.scenario.side_ids
    if found := matching(typed, sides):
        return found[0]
    raise Refusal(f'No side is called "{typed}".', hint(typed, sides))


def _address(typed: str) -> str:
    address = typed.strip()
    if not (re.fullmatch(r"[^\s@<>,;]+@[^\s@<>,;]+", address) and is_one_plain_line(address)):
        raise Refusal(f"{typed!r} is not a mail address.", "Write it as name@example.org.")
    return address
