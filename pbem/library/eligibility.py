"""What spoils a game for the ladder. Anything else counts, draws and forfeits included."""

from collections.abc import Iterator, Mapping, Sequence

from pbem.engine.prose import listed
from pbem.engine.view import Power, Ruling
from pbem.record.entries import Terms
from pbem.record.letters import Answer

_SPOILING = {
    Power.AMENDMENT: "The host amended the position.",
    Power.RERUN: "The host played a turn again.",
    Power.ENDING: "The host ended it by a ruling.",
    Power.HANDOVER: "The computer was given {side}.",
    Power.VACANCY: "The seat of {side} was taken from its player.",
}


def reasons_not_to_rate(
    terms: Terms,
    answers: Sequence[Answer],
    rulings: Sequence[Ruling],
    names: Mapping[str, str],
    teams: Sequence[tuple[str, ...]],
) -> Iterator[str]:
    if not (terms.rated and terms.published):
        yield "Its terms do not say that it is rated."
    if terms.host_plays:
        yield "Its host played in it."
    if terms.operator_plays:
        yield "Whoever runs the club played in it."
    if len(teams) < 2:
        yield "All its sides were partners."
    yield from dict.fromkeys(
        _SPOILING[ruling.power].format(side=names.get(ruling.side or ""))
        for ruling in rulings
        if ruling.power in _SPOILING
    )
    yield from _faults_of_seats(terms, answers, names)


def _faults_of_seats(
    terms: Terms, answers: Sequence[Answer], names: Mapping[str, str]
) -> Iterator[str]:
    held: dict[str, set[str]] = {}
    for answer in answers:
        for keys in (answer.party.keys, *([answer.member.keys] if answer.member else [])):
            held.setdefault(keys.signing, set()).add(answer.sender)

    def named(sides: set[str]) -> str:
        return listed(name for side, name in names.items() if side in sides)

    if by_the_host := held.pop(terms.host.keys.signing, None):
        yield f"The computer or the host's own keys held {named(by_the_host)}."
    yield from dict.fromkeys(f"One player held {named(s)}." for s in held.values() if len(s) > 1)
    if unsigned := {answer.sender for answer in answers if not answer.member}:
        yield f"No member signed for {named(unsigned)}."
