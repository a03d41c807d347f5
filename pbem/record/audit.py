"""Check an archive: every signature, link, roll, outcome and view."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import msgspec

from pbem import catalog
from pbem.engine.briefing import Signer
from pbem.engine.canonical import canonical, plain
from pbem.engine.referee import Position
from pbem.engine.rules import AnyRules
from pbem.engine.scenario import HOST
from pbem.engine.view import Outcome
from pbem.errors import Refusal
from pbem.record.adjudication import adjudicate, seeding_links
from pbem.record.archive import Archive, OpenedExchange
from pbem.record.chain import TIP, Chain, seed
from pbem.record.entries import Exchange, Party, Share, Terms, Umpire, signers
from pbem.record.letters import Answer, FromSeat, Orders, Receipt
from pbem.record.signed import Signed, digest, parse
from pbem.text import harmless


@dataclass(frozen=True)
class Evidence:
    """What one seat holds that the host signed."""

    side: str
    party: Party
    terms: Signed
    entries: dict[int, Signed]
    receipts: list[Receipt]


@dataclass(frozen=True)
class Verdict:
    """What an audit found true. Anything false is a refusal instead."""

    game: str
    exchanges: int
    outcome: Outcome
    signers: tuple[Signer, ...]
    replayed: bool
    """False if the game's edition of the rules is not installed, so it was not played again."""
    release: str
    """The release of pbem that exported it, and so can play it again."""
    seat: str | None


class _Fault(Exception):
    pass


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise _Fault(fault)


@contextmanager
def _examining(part: str) -> Iterator[None]:
    try:
        yield
    except (_Fault, Refusal) as fault:
        cause = fault.cause if isinstance(fault, Refusal) else f"{fault}."
        raise Refusal(
            f"The archive fails at {part}: {harmless(cause)}",
            "It was damaged or altered, or the host did not play fair. Ask the host for it again.",
        ) from None


def audit(archive: Archive, evidence: Evidence | None = None) -> Verdict:
    with _examining("its terms"):
        terms: Terms = parse(archive.terms.text, Terms)
        _require(archive.terms.is_by(terms.host.keys, terms), "the host did not sign them")
    if evidence and evidence.terms.text != archive.terms.text:
        raise Refusal(
            f"This archive is of {terms.game}, under terms that this seat did not join.",
            "Name the seat and the archive of one game.",
        )
    auditor = _Auditor(terms, archive.terms)
    for number, opened in enumerate(archive.exchanges, 1):
        with _examining(f"entry {number} (exchange {number - 1})"):
            auditor.examine(number, opened)
    with _examining("its end"):
        _require(auditor.outcome, "the record stops before the game is over")
    assert auditor.outcome is not None
    if evidence:
        _compare_with_seat(archive, auditor, evidence)
    names = {side.id: side.name for side in auditor.rules.scenario.sides} if auditor.rules else {}
    return Verdict(
        terms.game,
        len(archive.exchanges) - 1,
        auditor.outcome,
        signers(terms, auditor.roster, names),
        replayed=auditor.rules is not None,
        release=harmless(archive.manifest.release),
        seat=evidence.side if evidence else None,
    )


class _Auditor:
    def __init__(self, terms: Terms, signed_terms: Signed) -> None:
        self.terms = terms
        self.terms_digest = self.previous = signed_terms.digest
        is_installed = terms.rules in catalog.installed_rules()
        can_replay = is_installed and catalog.game(terms.rules).rules.edition == terms.edition
        self.rules = terms.bind() if can_replay else None
        self.roster: dict[str, Party] = {}
        self.last_links = {HOST: (terms.host.dice_tip, TIP)}
        self.position: Position | None = None
        self.outcome: Outcome | None = None
        self.shares: dict[tuple[int, str], Share] = {}

    def examine(self, number: int, opened: OpenedExchange) -> None:
        entry: Exchange = parse(opened.entry.text, Exchange)
        _require(opened.entry.is_by(self.terms.host.keys, entry), "the host did not sign it")
        place = (entry.game, entry.number, entry.exchange, entry.previous)
        expected = (self.terms.game, number, number - 1, self.previous)
        _require(place == expected, "it does not follow from the entry before")
        _require(self.outcome is None, "it comes after the end of the game")
        _require(bool(entry.roster) == (number == 1), "the players are named in the wrong entry")
        if entry.roster:
            self.roster = entry.roster
            self.last_links |= {side: (party.dice_tip, TIP) for side, party in self.roster.items()}
        _require(digest(opened.umpire) == entry.umpire, "the umpire's part is not the one recorded")
        umpire: Umpire = parse(opened.umpire, Umpire)
        letters = {side: self._letter(entry, side, each) for side, each in opened.letters.items()}
        _require(entry.exchange or letters.keys() == self.roster.keys(), "a player never joined")
        _require(
            letters.keys().isdisjoint(entry.absent), "a side that sent orders is called absent"
        )
        for side in self.roster:
            self._check_share(entry, side, opened, letters.get(side))
        self._check_dice(entry, umpire, letters)
        if self.rules:
            self._replay(self.rules, entry, umpire, letters)
        self.previous, self.outcome = opened.entry.digest, entry.outcome

    def _letter(self, entry: Exchange, side: str, document: Signed) -> FromSeat:
        _require(side in self.roster, f"{side} is not a side")
        letter: FromSeat = parse(document.text, Orders if entry.exchange else Answer)
        _require(document.is_by(self.roster[side].keys, letter), f"{side} did not sign its letter")
        address = (letter.game, letter.exchange, letter.sender, letter.recipient, letter.opened_by)
        expected = (entry.game, entry.exchange, side, HOST, entry.previous)
        _require(address == expected, f"the letter from {side} was written for another exchange")
        if isinstance(letter, Answer):
            _require(letter.party == self.roster[side], f"{side} is not listed as it joined")
        self._check_link(side, letter.link, entry.exchange)
        return letter

    def _check_link(self, party: str, link: str, exchange: int) -> None:
        fits = Chain(self.terms.game, party).leads_to(link, exchange, *self.last_links[party])
        _require(fits, f"the dice link of {party} is not from its chain")
        self.last_links[party] = link, exchange

    def _check_share(
        self, entry: Exchange, side: str, opened: OpenedExchange, letter: FromSeat | None
    ) -> None:
        text = opened.shares.get(side, "")
        _require(
            digest(text) == entry.shares.get(side), f"the view of {side} is not the one recorded"
        )
        share: Share = parse(text, Share)
        counted = (opened.letters[side].digest, letter.revision) if letter else (None, None)
        _require(
            (share.exchange, share.side, share.counted, share.revision)
            == (entry.exchange, side, *counted),
            f"the letter from {side} is not the one that it was told had counted",
        )
        self.shares[entry.exchange, side] = share

    def _check_dice(self, entry: Exchange, umpire: Umpire, letters: dict[str, FromSeat]) -> None:
        host_link = umpire.links.get(HOST) or ""
        self._check_link(HOST, host_link, entry.exchange)
        if self.rules:
            scenario_sides = set(self.rules.scenario.side_ids)
            _require(set(self.roster) == scenario_sides, "the sides are not the scenario's")
            links = seeding_links(self.rules, self.position, letters)
        else:
            # Without the rules there is no telling which sides had nothing to order.
            used = {side: each.link for side, each in letters.items() if umpire.links.get(side)}
            links = {side: used.get(side) for side in self.roster}
        links[HOST] = host_link
        joint = seed(self.terms_digest, entry.exchange, links).hex()
        _require(
            (links, joint) == (umpire.links, umpire.seed),
            "the dice were not seeded from the parties' links",
        )

    def _replay(
        self, rules: AnyRules, entry: Exchange, umpire: Umpire, letters: dict[str, FromSeat]
    ) -> None:
        after = self.position = adjudicate(
            rules, self.position, letters, bytes.fromhex(umpire.seed)
        )
        _require(
            canonical(after.events) == bytes(umpire.events),
            "its rolls and events are not what the orders and dice give",
        )
        _require(
            canonical(after.state) == bytes(umpire.state),
            "its state is not what the orders and dice give",
        )
        _require(after.outcome == entry.outcome, "its outcome is not what the rules give")
        for side, view in after.views.items():
            _require(view.absent == entry.absent, "it names the wrong sides as absent")
            sent = msgspec.json.decode(self.shares[entry.exchange, side].view)
            _require(_facts(sent) == _facts(plain(view)), f"{side} was sent a false view")


def _facts(view: Any) -> Any:
    """A view, less the wording of why orders were dropped, which any release may improve."""
    try:
        return {**view, "dropped": [problem["path"] for problem in view["dropped"]]}
    except (KeyError, TypeError):
        return None


def _compare_with_seat(archive: Archive, auditor: _Auditor, evidence: Evidence) -> None:
    side = evidence.side
    with _examining("entry 1 (exchange 0)"):
        _require(auditor.roster.get(side) == evidence.party, f"{side} is not this seat's player")
    # An entry holds the hash of each view, so equal entries mean equal reports.
    for number, entry in sorted(evidence.entries.items()):
        with _examining(f"entry {number} (exchange {number - 1})"):
            _require(number <= len(archive.exchanges), f"{side} was sent it, but it is missing")
            same = archive.exchanges[number - 1].entry.text == entry.text
            _require(same, f"{side} was sent a different history")
    for receipt in (each for each in evidence.receipts if each.counts is not None):
        with _examining(f"entry {receipt.exchange + 1} (exchange {receipt.exchange})"):
            share = auditor.shares.get((receipt.exchange, side))
            _require(
                share and _honours(share, receipt),
                f"{side} holds a receipt for revision {receipt.counts}, which did not count",
            )


def _honours(share: Share, receipt: Receipt) -> bool:
    if share.revision is None or share.revision < (receipt.counts or 0):
        return False
    is_this_revision = receipt.refused is None and share.revision == receipt.revision
    return not is_this_revision or share.counted == receipt.answers
