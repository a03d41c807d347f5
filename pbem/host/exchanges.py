"""Closing an exchange: reveal, resolve, record, report."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from pbem.engine.canonical import canonical
from pbem.engine.referee import Position, has_orders_to_give
from pbem.engine.scenario import HOST
from pbem.host.outgoing import send_report
from pbem.host.store import Accepted, HostStore
from pbem.record import chain
from pbem.record.adjudication import adjudicate, seeding_links
from pbem.record.entries import Exchange, Share, Umpire
from pbem.record.letters import FromSeat
from pbem.record.signed import digest, parse, signed


def expected_sides(store: HostStore) -> list[str]:
    """Those with something to send for the open exchange."""
    if not store.open_exchange:
        return list(store.sides)
    return [side for side in store.sides if has_orders_to_give(store.rules, store.view(side))]


def waiting_for(store: HostStore) -> list[str]:
    return [side for side in expected_sides(store) if not store.counting(side, store.open_exchange)]


def close_exchange(store: HostStore) -> dict[str, Path]:
    """Play the open exchange with the letters that count, and post each side's report."""
    exchange, rules, before = store.open_exchange, store.rules, store.position()
    counting = {side: each for side in store.sides if (each := store.counting(side, exchange))}
    letters: dict[str, FromSeat] = {
        side: parse(each.letter.text, FromSeat) for side, each in counting.items()
    }
    links = seeding_links(rules, before, letters)
    links[HOST] = chain.Chain(store.terms.game, HOST).link(store.folder.keys.dice_secret, exchange)
    seed = chain.seed(store.entry(0).digest, exchange, links)
    record_exchange(store, adjudicate(rules, before, letters, seed), counting, links, seed)
    return {side: send_report(store, side, since=store.quoted(side)) for side in store.sides}


def record_exchange(
    store: HostStore,
    after: Position,
    counting: Mapping[str, Accepted],
    links: dict[str, str | None],
    seed: bytes,
) -> None:
    exchange, keys = after.exchange, store.folder.keys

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
            counted=counted.letter.digest if counted else None,
            revision=counted.revision if counted else None,
            view=msgspec.Raw(canonical(after.views[side])),
        )

    umpire = Umpire(
        exchange=exchange,
        salt=chain.salt(keys.dice_secret, exchange, HOST),
        links=links,
        seed=seed.hex(),
        state=msgspec.Raw(canonical(after.state)),
        events=msgspec.Raw(canonical(after.events)),
    )
    entry = Exchange(
        game=store.terms.game,
        number=exchange + 1,
        previous=store.entry(exchange).digest,
        exchange=exchange,
        roster={} if exchange else store.roster(),
        absent=after.views[store.sides[0]].absent,
        shares={side: keep(side, share(side)) for side in store.sides},
        umpire=keep(HOST, umpire),
        outcome=after.outcome,
    )
    store.add_entry(entry.number, signed(entry, keys))
