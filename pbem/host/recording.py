"""Putting things on the record, and telling every side."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pbem.engine.canonical import canonical
from pbem.engine.scenario import HOST
from pbem.engine.view import Ruling
from pbem.errors import Refusal
from pbem.host.clock import read_clock, reset_clock, save_clock
from pbem.host.outgoing import send_bulletin, send_call, send_report, tell_everyone
from pbem.host.recovery import missing_entries
from pbem.host.revocation import REVOCATION
from pbem.host.store import Accepted, HostStore
from pbem.record import chain
from pbem.record.adjudication import ExchangeInputs, adjudicate, seeding_links
from pbem.record.entries import Exchange, Lock, Notice, Share, Umpire
from pbem.record.letters import Answer
from pbem.record.signed import Signed, digest, parse, signed
from pbem.referee.exchange import Position


def give_notice(store: HostStore, ruling: Ruling, proof: Signed | None = None) -> dict[str, Path]:
    """Record a ruling that leaves the exchange open. A player that it unseats is still told."""
    readers = store.readers()
    record_notice(store, ruling, proof)
    unseated = {side: each for side, each in readers.items() if store.reader(side) is None}
    farewells = {s: send_bulletin(store, s, each, REVOCATION) for s, each in unseated.items()}
    return tell_everyone(store) | farewells


def record_notice(store: HostStore, ruling: Ruling, proof: Signed | None = None) -> None:
    exchange = store.open_exchange
    notice = Notice(
        format=store.terms.format,
        game=store.terms.game,
        exchange=exchange,
        opened_by=store.entry(exchange).digest,
        index=len(store.notices()),
        ruling=ruling,
        proof=proof,
    )
    store.add_notice(notice, signed(notice, store.folder.keys))
    clock = read_clock(store)
    clock.serial += 1
    save_clock(store, clock)


def lock_orders(store: HostStore) -> dict[str, Path]:
    exchange, posted = store.open_exchange, store.mail.last_posted()
    lock = Lock(
        format=store.terms.format,
        game=store.terms.game,
        exchange=exchange,
        opened_by=store.entry(exchange).digest,
        letters={side: each.document.digest for side, each in store.all_counting("orders").items()},
    )
    store.add_lock(signed(lock, store.folder.keys))
    calls = {side: path for side in store.sides if (path := send_call(store, side))}
    reset_clock(store, posted)
    return calls


def close_exchange(
    store: HostStore, inputs: ExchangeInputs, counting: Mapping[str, Accepted], ordering: list[str]
) -> dict[str, Path]:
    """Reveal, resolve, record and report. `ordering` are the sides with a part in the dice."""
    exchange, secret = inputs.exchange, store.folder.keys.dice_secret
    notices: list[Notice] = [parse(each.text, Notice) for each in store.notices()]
    inputs = replace(inputs, notices=tuple(notice.ruling for notice in notices))
    links = seeding_links(store.sides, ordering, inputs.sent)
    links[HOST] = chain.Chain(store.terms.game, HOST).link(secret, exchange)
    seed = chain.seed(store.entry(0).digest, exchange, links)
    after = adjudicate(store.rules, store.opened, inputs, seed)
    umpire = Umpire(
        exchange=exchange,
        salt=chain.salt(secret, exchange, HOST),
        links=links,
        seed=seed.hex(),
        computer=inputs.computer,
        changes=inputs.changes,
        state=msgspec.Raw(canonical(after.state)),
        events=msgspec.Raw(canonical(after.events)),
        throws=msgspec.Raw(canonical(after.throws)),
    )
    _write_entry(store, inputs, after, umpire, counting)
    if store.is_recovering:
        return {}
    posted = store.mail.last_posted()
    reports = {side: send_report(store, side, store.side(side)["quoted"]) for side in store.sides}
    reset_clock(store, posted)
    return {side: path for side, path in reports.items() if path}


def _write_entry(
    store: HostStore,
    inputs: ExchangeInputs,
    after: Position,
    umpire: Umpire,
    counting: Mapping[str, Accepted],
) -> None:
    exchange, keys = inputs.exchange, store.folder.keys

    def keep(holder: str, part: Share | Umpire) -> str:
        text = canonical(part).decode()
        store.add_secret(exchange, holder, text)
        return digest(text)

    def share(side: str) -> Share:
        counted = counting.get(side)
        return Share(
            exchange=exchange,
            side=side,
            salt=chain.salt(keys.dice_secret, exchange, side),
            counted=counted.document.digest if counted else None,
            revision=counted.revision if counted else None,
            view=msgspec.Raw(canonical(after.views[side])),
        )

    letters = {side: each.letter for side, each in counting.items()}
    entry = Exchange(
        format=store.terms.format,
        game=store.terms.game,
        number=exchange + 1,
        previous=store.entry(exchange).digest,
        exchange=exchange,
        edition=store.rules.edition,
        roster={side: each.party for side, each in letters.items() if isinstance(each, Answer)},
        notices=tuple(store.notices()),
        ruling=inputs.ruling,
        lock=store.lock,
        absent=inputs.absent,
        withheld=() if inputs.ruling else tuple(s for s in counting if s not in inputs.sent),
        shares={side: keep(side, share(side)) for side in store.sides},
        umpire=keep(HOST, umpire),
        outcome=after.outcome,
    )
    document = signed(entry, keys)
    if store.is_recovering and document not in missing_entries(store):
        raise Refusal(
            f"Played again, exchange {exchange} does not come out as the players hold it.",
            "Catch up with the release of pbem that played it, and upgrade afterwards.",
        )
    store.add_entry(entry.number, document)
