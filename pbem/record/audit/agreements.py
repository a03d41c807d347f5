"""Whether the players themselves signed each offer, and all of them each agreement."""

from collections.abc import Mapping

from pbem.engine.scenario import HOST
from pbem.engine.view import Power
from pbem.record.agreements import Agreements, proposal_in
from pbem.record.audit.faults import require
from pbem.record.entries import Exchange, Notice

_OF_THE_PLAYERS = (
    *(Power.OFFER, Power.ACCEPTANCE, Power.REFUSAL, Power.WITHDRAWAL),
    *(Power.AGREEMENT, Power.HOLIDAY),
)


def check_consent(notice: Notice, agreements: Agreements, opened_by: Mapping[int, str]) -> None:
    """`opened_by` has the hash of the entry that opened each exchange so far."""
    ruling, letter = notice.ruling, proposal_in(notice)
    if agreements.carried:
        require(ruling == agreements.carried and not letter, "an agreement was not carried out")
    elif letter and notice.proof:
        player, terms = agreements.attendance.players.get(letter.sender), agreements.terms
        is_theirs = player and notice.proof.is_by(player.keys, letter)
        require(is_theirs, f"{letter.sender} did not sign a proposal in it")
        address = (letter.format, letter.game, letter.recipient, letter.opened_by)
        expected = (terms.format, terms.game, HOST, opened_by.get(letter.exchange))
        require(address == expected, "a proposal in it was meant for another game or exchange")
        objection = agreements.objection(letter)
        require(not objection, f"a proposal from {letter.sender} should have been refused")
        require(ruling == agreements.ruling_for(letter), "a notice misreports its proposal")
    else:
        is_the_hosts = not (ruling.motion or ruling.against or ruling.power in _OF_THE_PLAYERS)
        require(is_the_hosts, "it records an agreement that the players did not make")


def check_carried_out(entry: Exchange, agreements: Agreements) -> None:
    require(not agreements.carried, "an agreement was not carried out")
    is_drawn = entry.ruling is not None and entry.ruling.power is Power.DRAW
    require(is_drawn or not agreements.attendance.is_drawn, "an agreed draw was not carried out")
    require(not is_drawn or agreements.attendance.is_drawn, "the players did not agree to a draw")
    require(not (is_drawn and entry.lock), "a draw was accepted after the orders were locked")
