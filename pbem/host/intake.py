"""Taking in what a seat sent."""

import hmac
from pathlib import Path

from pbem.engine.scenario import HOST
from pbem.envelope.armour import Block
from pbem.errors import Refusal
from pbem.host.outgoing import send_receipt, send_report
from pbem.host.store import Accepted, HostStore
from pbem.record.chain import Chain
from pbem.record.delivery import Delivery, Fate
from pbem.record.entries import Party
from pbem.record.letters import Answer, FromSeat, Orders, unseal
from pbem.record.signed import Signed, parse


def take_in(store: HostStore, block: Block) -> Delivery:
    """Accept a letter, or refuse it with a receipt. One that no player signed is a `Refusal`."""
    letter, document = unseal(block, store.folder.keys, f"the host of {store.terms.game}")
    if not isinstance(letter, Answer | Orders):
        raise Refusal(
            f"It is a host's {letter.kind}, meant for a player.",
            "Submit what players send from their own outboxes.",
        )
    player = _authenticate(store, letter, document)
    side = letter.sender
    what = (
        f"{side}: {player.name}'s answer to the invitation"
        if isinstance(letter, Answer)
        else f"{side}: orders for exchange {letter.exchange}, revision {letter.revision}"
    )
    if store.was_accepted(document):
        sent = (send_receipt(store, letter, document, None), *_catch_up(store, letter))
        return Delivery(Fate.REPEATED, f"{what}: already taken in. Nothing has changed.", sent)
    if objection := _objection(store, letter, player):
        sent = (send_receipt(store, letter, document, objection), *_catch_up(store, letter))
        return Delivery(Fate.REFUSED, f"{what}: refused. {objection}", sent)
    store.accept(side, Accepted(letter.exchange, letter.revision, document))
    return Delivery(
        Fate.ACCEPTED, f"{what}: accepted.", (send_receipt(store, letter, document, None),)
    )


def _authenticate(store: HostStore, letter: FromSeat, document: Signed) -> Party:
    side, game = letter.sender, store.terms.game
    if letter.game != game:
        raise Refusal(f"It is for the game {letter.game}, and this is {game}.", "Submit it there.")
    if side not in store.sides or letter.recipient != HOST:
        raise Refusal("It is not from a side of this game to its host.", "Ask for it again.")
    player = store.player(side)
    if isinstance(letter, Answer):
        _check_answer(store, letter, player)
        player = letter.party
    if player is None:
        raise Refusal(f"Nobody has joined as {side}.", "Submit that player's answer first.")
    if not document.is_by(player.keys, letter):
        raise Refusal(
            f"It claims to be from {side}, but is not signed with that side's key: it was forged "
            "or altered, or comes from another side.",
            f"Ask {player.name} to seal it again.",
        )
    return player


def _check_answer(store: HostStore, answer: Answer, seated: Party | None) -> None:
    side = answer.sender
    has_token = hmac.compare_digest(answer.token.encode(), store.token(side).encode())
    agreed = (answer.opened_by, answer.exchange, answer.revision) == (store.entry(0).digest, 0, 0)
    if not (has_token and agreed and _link_fits(answer, answer.party)):
        raise Refusal(
            f"It does not answer this game's invitation for {side}.",
            "Send that player the invitation again.",
        )
    if seated not in (None, answer.party):
        raise Refusal(
            f"The invitation for {side} was already used, with other keys.",
            "The player must go on from the seat that answered first.",
        )


def _objection(store: HostStore, letter: FromSeat, player: Party) -> str | None:
    """Why a letter that its sender did sign cannot count, and what they should do."""
    latest, counting = store.latest_exchange(), store.counting(letter.sender, letter.exchange)
    if isinstance(letter, Orders) and letter.exchange == 0:
        return "Exchange 0 takes no orders. Wait for the first report."
    if store.entry_number(letter.opened_by) != letter.exchange:
        return (
            "It follows a report that this host has no record of sending. If the host's folder "
            "was restored from a copy, it must first play the missing exchanges again."
        )
    if letter.exchange < store.open_exchange:
        return f"Exchange {letter.exchange} has already been played. Open the latest report."
    if latest and latest.outcome:
        return "The game is over. Open the last report."
    if not _link_fits(letter, player):
        return (
            "Its dice link is not the one for this exchange. Seal again from the seat that joined."
        )
    if counting and counting.revision >= letter.revision:
        return f"Revision {counting.revision} is already in, and counts. Seal again to replace it."
    return None


def _link_fits(letter: FromSeat, player: Party) -> bool:
    return Chain(letter.game, letter.sender).leads_to(letter.link, letter.exchange, player.dice_tip)


def _catch_up(store: HostStore, letter: FromSeat) -> list[Path]:
    """A repeated or stale file may mean that its sender missed something, so send it again."""
    side, sent = letter.sender, []
    quoted = store.quoted(side)
    latest = store.counting(side, quoted)
    if latest and (latest.exchange, latest.revision) != (letter.exchange, letter.revision):
        sent.append(send_receipt(store, parse(latest.letter.text, FromSeat), latest.letter, None))
    if store.open_exchange:
        sent.append(send_report(store, side, since=min(letter.exchange, quoted)))
    return sent
