"""A host's archive, entry by entry."""

from collections.abc import Collection
from typing import Any

import msgspec

from pbem.engine.canonical import canonical, plain
from pbem.engine.dice import Dice, Throw
from pbem.engine.rules import AnyRules
from pbem.engine.scenario import HOST
from pbem.engine.view import Power
from pbem.envelope.lockbox import key_hash
from pbem.record.adjudication import (
    ExchangeInputs,
    adjudicate,
    last_played,
    position_after,
    reveal,
    seeding_links,
    with_orders_to_give,
)
from pbem.record.agreements import Agreements
from pbem.record.archive import Archive, OpenedExchange
from pbem.record.attendance import notices_in
from pbem.record.audit.faults import examining, examining_entry, require
from pbem.record.audit.rulings import check_closing, check_notices
from pbem.record.chain import TIP, Chain, seed
from pbem.record.entries import Exchange, Lock, Share, Terms
from pbem.record.letters import Answer, Contents, Key, Letter, Orders
from pbem.record.schedule import MissedTurn
from pbem.record.signed import Signed, digest, parse


class Auditor:
    def __init__(self, archive: Archive, terms: Terms, editions: Collection[int]) -> None:
        self.archive, self.terms, self.editions = archive, terms, editions
        self.edition = terms.edition
        self.agreements = Agreements(terms)
        self.attendance = self.agreements.attendance
        self.opened_by: dict[int, str] = {}
        self.last_links = {HOST: (terms.host.dice_tip, TIP)}

    @property
    def rules(self) -> AnyRules | None:
        """Those of the exchange in hand, if its edition is one that can be played."""
        return self.terms.bind(self.edition) if self.edition in self.editions else None

    def examine(self) -> None:
        previous, is_over = self.archive.terms, False
        for number, (exchange, opened) in enumerate(self.archive.exchanges.items()):
            with examining_entry(number):
                require(exchange == number, "it is missing")
                check_place(opened, self.terms, exchange, previous)
                require(not is_over, "it comes after the end of the game")
                self._examine(opened)
            previous, is_over = opened.entry, opened.record.outcome is not None
        with examining("its end"):
            last = len(self.archive.exchanges) - 1
            require(last >= 0, "the record holds no exchange")
            require(is_over, f"the record stops after exchange {last}, before the game is over")

    def _examine(self, opened: OpenedExchange) -> None:
        entry = opened.record
        require(entry.edition >= self.edition, "it goes back to an earlier edition of the rules")
        is_allowed = self.terms.allows(self.edition, entry.edition)
        require(is_allowed, "it leaves the edition of the rules that the players signed")
        self.edition = entry.edition
        require(digest(opened.umpire) == entry.umpire, "the umpire's part is not the one recorded")
        self.opened_by[entry.exchange] = entry.previous
        check_notices(entry, self.agreements, self.opened_by)
        check_closing(opened, self.terms, self.attendance)
        for side, document in opened.letters.items():
            self._check_letter(entry, side, document)
        require(entry.roster.keys() <= opened.letters.keys(), "a player in it never joined")
        sides = sorted({*self.attendance.players, *entry.roster})
        for side in sides:
            check_share(opened, side)
            self._check_counted(opened, side)
        self._check_lock(opened)
        sent = {} if entry.ruling else reveal(opened.letters, opened.keys, self.attendance.players)
        self.last_links |= {side: (party.dice_tip, TIP) for side, party in entry.roster.items()}
        ordering = self._with_orders_to_give(opened, sides)
        self._check_presence(opened, sent, ordering)
        self._check_dice(opened, sent, seeding_links(sides, ordering, sent))
        if self.rules:
            self._replay(self.rules, opened, sent)
        self.agreements.close(entry)

    def _check_letter(self, entry: Exchange, side: str, document: Signed) -> None:
        party = entry.roster.get(side) or self.attendance.players.get(side)
        require(party, f"{side} is not a side")
        letter: Answer | Orders = parse(document.text, Answer if side in entry.roster else Orders)
        require(party and document.is_by(party.keys, letter), f"{side} did not sign its letter")
        if isinstance(letter, Answer):
            self._check_address(letter, side, 0, self.archive.terms.digest)
            require(letter.party == party, f"{side} is not listed as it joined")
            require(not letter.is_vouched_for_falsely, f"the member did not sign for {side}")
        else:
            require(side not in self.attendance.revoked, f"the keys of {side} had been revoked")
            self._check_address(letter, side, entry.exchange, entry.previous)
            is_boxed = letter.contents is None
            require(is_boxed == self.terms.two_step, f"the letter from {side} breaks the terms")

    def _check_address(self, letter: Letter, side: str, exchange: int, opened_by: str) -> None:
        address = (letter.game, letter.exchange, letter.sender, letter.recipient, letter.opened_by)
        expected = (self.terms.game, exchange, side, HOST, opened_by)
        require(
            address == expected, f"the {letter.kind} from {side} was meant for another exchange"
        )

    def _check_counted(self, opened: OpenedExchange, side: str) -> None:
        share: Share = parse(opened.shares[side], Share)
        counted: tuple[str | None, int | None] = None, None
        if document := opened.letters.get(side):
            letter: Letter = parse(document.text, Answer | Orders)
            counted = document.digest, letter.revision
        fault = f"the letter from {side} is not the one that it was told had counted"
        require((share.counted, share.revision) == counted, fault)

    def _check_lock(self, opened: OpenedExchange) -> None:
        entry = opened.record
        is_played = self.terms.two_step and entry.exchange and entry.ruling is None
        require(is_played or not opened.keys, "it has keys where nothing was locked")
        if entry.lock is None:
            require(not is_played, "its orders were never locked")
            return
        require(self.terms.two_step and entry.exchange, "it has a lock where there can be none")
        lock: Lock = parse(entry.lock.text, Lock)
        require(entry.lock.is_by(self.terms.host.keys, lock), "the host did not sign its lock")
        require(
            (lock.exchange, lock.opened_by) == (entry.exchange, entry.previous),
            "its lock is another's",
        )
        letters = {side: document.digest for side, document in opened.letters.items()}
        require(not is_played or lock.letters == letters, "its orders are not those locked")
        for side, document in opened.keys.items():
            require(side in letters, f"{side} has a key but no orders")
            key: Key = parse(document.text, Key)
            orders: Orders = parse(opened.letters[side].text, Orders)
            player = self.attendance.players[side]
            require(document.is_by(player.keys, key), f"{side} did not sign its key")
            self._check_address(key, side, entry.exchange, entry.previous)
            require(key.lock == entry.lock.digest, f"{side} gave its key for another lock")
            require(key_hash(key.key) == orders.key_hash, f"the key from {side} does not fit")

    def _with_orders_to_give(self, opened: OpenedExchange, sides: list[str]) -> list[str]:
        entry, secrets = opened.record, opened.secrets
        if entry.ruling:
            return []
        if self.rules is None:
            # Without the rules, the record's own word must do.
            named = {*entry.absent, *secrets.computer}
            return [side for side in sides if side in named or secrets.links.get(side)]
        require(sides == sorted(self.rules.scenario.side_ids), "the sides are not the scenario's")
        return self._ordering(self.rules, entry)

    def _ordering(self, rules: AnyRules, entry: Exchange) -> list[str]:
        earlier = self.archive.exchanges.get(entry.exchange - 1)
        return with_orders_to_give(rules, position_after(rules, earlier) if earlier else None)

    def _asks_for_a_result(self, entry: Exchange) -> bool:
        """From the stored views, so that it can be told without the rules."""
        earlier = self.archive.exchanges.get(entry.exchange - 1)
        if not (earlier and (entry.absent or entry.withheld)):
            return False
        shares: list[Share] = [parse(text, Share) for text in earlier.shares.values()]
        battles = (msgspec.json.decode(share.view).get("battles", ()) for share in shares)
        return any(each["settled"] is None for seen in battles for each in seen)

    def _check_presence(
        self, opened: OpenedExchange, sent: dict[str, Contents], ordering: list[str]
    ) -> None:
        entry = opened.record
        policy = self.terms.on_a_miss(at_a_stop=self._asks_for_a_result(entry))
        silent = {side for side in ordering if side not in sent}
        retired = self.attendance.retired.keys()
        absent = silent - retired
        withheld = set() if entry.ruling else opened.letters.keys() - sent.keys()
        named = (sorted(entry.absent), sorted(entry.withheld))
        require(named == (sorted(absent), sorted(withheld)), "it names the wrong sides as absent")
        for ruling in (notice.ruling for notice in notices_in(entry)):
            if ruling.power is Power.FORFEIT:
                # A claim rests on earlier misses, so the side may have nothing to order now.
                was_due = (
                    ruling.motion
                    or not self.rules
                    or ruling.side in self._ordering(self.rules, entry)
                )
                require(
                    was_due and ruling.side not in sent, f"{ruling.side} forfeited with no miss"
                )
        # A key that opens nonsense cannot be waited out.
        is_allowed = policy is not MissedTurn.WAIT or absent | withheld <= opened.keys.keys()
        require(is_allowed, "it was played without a side that the terms say to wait for")
        is_one_sided = self.terms.format > 1 and len(set(ordering) - retired) == 1
        is_unanswered = absent and not (sent or opened.keys)
        require(is_one_sided or not is_unanswered, "it was played with no side's orders")
        played_for = silent if policy is MissedTurn.COMPUTER else silent - absent
        require(opened.secrets.computer.keys() == played_for, "the computer played the wrong sides")

    def _check_dice(
        self, opened: OpenedExchange, sent: dict[str, Contents], links: dict[str, str | None]
    ) -> None:
        exchange, secrets = opened.record.exchange, opened.secrets
        host_link = secrets.links.get(HOST) or ""
        for party, link in {HOST: host_link, **{s: c.link for s, c in sent.items()}}.items():
            fits = Chain(self.terms.game, party).leads_to(link, exchange, *self.last_links[party])
            require(fits, f"the dice link of {party} is not from its chain")
            self.last_links[party] = link, exchange
        links = {**links, HOST: host_link}
        joint = seed(self.archive.terms.digest, exchange, links).hex()
        fault = "its dice were not seeded from the parties' links"
        require((links, joint) == (secrets.links, secrets.seed), fault)
        ruling, history = opened.record.ruling, self.archive.exchanges.__getitem__
        if ruling and ruling.power is Power.RERUN:
            joint = history(last_played(history, exchange)).secrets.seed
        dice = Dice(bytes.fromhex(joint))
        for throw in msgspec.json.decode(secrets.throws, type=list[Throw]):
            require(dice.agrees_with(throw), f"the roll {list(throw.label)} is not the seed's")

    def _replay(self, rules: AnyRules, opened: OpenedExchange, sent: dict[str, Contents]) -> None:
        entry, secrets = opened.record, opened.secrets
        is_imposed = entry.ruling and entry.ruling.power.ends_the_game
        inputs = ExchangeInputs(
            exchange=entry.exchange,
            sent=sent,
            computer=secrets.computer,
            absent=entry.absent,
            notices=tuple(notice.ruling for notice in notices_in(entry)),
            ruling=entry.ruling,
            changes=secrets.changes,
            outcome=entry.outcome if is_imposed else None,
        )
        history = self.archive.exchanges.__getitem__
        after = adjudicate(rules, history, inputs, bytes.fromhex(secrets.seed))
        for part, made, stored in (
            ("rolls and events are", after.events, secrets.events),
            ("dice are", after.throws, secrets.throws),
            ("state is", after.state, secrets.state),
        ):
            require(
                canonical(made) == bytes(stored), f"its {part} not what the orders and dice give"
            )
        require(after.outcome == entry.outcome, "its outcome is not what the rules give")
        for side, view in after.views.items():
            share: Share = parse(opened.shares[side], Share)
            is_true = _facts(msgspec.json.decode(share.view)) == _facts(plain(view))
            require(is_true, f"{side} was sent a false report")


def check_place(
    opened: OpenedExchange, terms: Terms, exchange: int, previous: Signed | None
) -> None:
    entry = opened.record
    require(opened.entry.is_by(terms.host.keys, entry), "the host did not sign it")
    in_place = (entry.game, entry.number, entry.exchange) == (terms.game, exchange + 1, exchange)
    require(entry.format == terms.format, "it is in another format than the terms")
    follows = previous is None or entry.previous == previous.digest
    require(in_place and follows, "it does not follow from the entry before")


def check_share(opened: OpenedExchange, side: str) -> None:
    text = opened.shares.get(side, "")
    is_recorded = digest(text) == opened.record.shares.get(side)
    require(is_recorded, f"the view of {side} is not the one recorded")
    share: Share = parse(text, Share)
    require((share.exchange, share.side) == (opened.record.exchange, side), "a view is misplaced")


def _facts(view: Any) -> Any:
    """A view, less the wording of why orders were dropped, which any release may improve."""
    try:
        return {**view, "dropped": [problem["path"] for problem in view["dropped"]]}
    except (KeyError, TypeError):
        return None
