"""Check an archive: every signature, link, roll, outcome and view."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby

from pbem.engine.briefing import Signer
from pbem.engine.view import Outcome, Ruling
from pbem.errors import Refusal
from pbem.installed import installed_rules, playable_editions
from pbem.record.archive import Archive
from pbem.record.attendance import Attendance, notices_in
from pbem.record.audit.faults import examining, require
from pbem.record.audit.partial import examine_partial
from pbem.record.audit.whole import Auditor
from pbem.record.audit.witness import Evidence, compare_with_seat
from pbem.record.entries import Terms, signers
from pbem.record.signed import parse
from pbem.referee.amendment import Change

__all__ = ["Evidence", "Verdict", "audit"]


@dataclass(frozen=True)
class Unchecked:
    """Exchanges that were not played again, since their edition of the rules is not installed."""

    first: int
    last: int
    edition: int
    release: str
    """Of pbem, one that can play them again."""


@dataclass(frozen=True)
class Verdict:
    """What an audit found true. Anything false is a refusal instead."""

    game: str
    rules: str
    exchanges: int
    outcome: Outcome | None
    signers: tuple[Signer, ...]
    rulings: tuple[tuple[int, Ruling], ...]
    """Each with its exchange."""
    changes: dict[int, tuple[Change, ...]]
    """What each amendment or re-run did to the state."""
    missed: dict[int, tuple[str, ...]]
    """The sides that gave no orders, or no key to them."""
    replayed: bool
    """False for a partial archive, or if any exchange is among the `unchecked`."""
    unchecked: tuple[Unchecked, ...]
    partial: str | None
    release: str
    """The release of pbem that exported it."""
    seat: str | None
    unwitnessed: tuple[int, int] | None = None
    """The first and last exchanges for which the seat, being restored, may lack receipts."""

    def omissions(self) -> list[str]:
        """A sentence for each thing that was not checked."""
        if self.partial:
            return ["Its dice and outcomes were NOT checked: that takes the host's archive."]
        said = [
            f"The rolls, views and outcomes of exchanges {part.first} to {part.last} were NOT "
            f"checked: edition {part.edition} of the {self.rules} rules is not installed. "
            f"With those, pbem {part.release} can check them."
            for part in self.unchecked
        ]
        if self.unwitnessed:
            first, last = self.unwitnessed
            span = f"exchange {first}" if first == last else f"exchanges {first} to {last}"
            said.append(
                f"This seat was restored from a backup. It can NOT witness the receipts and "
                f"notices that only the lost copy was sent, in {span}."
            )
        return said


def audit(archive: Archive, evidence: Evidence | None = None) -> Verdict:
    with examining("its terms"):
        terms: Terms = parse(archive.terms.text, Terms)
        require(archive.terms.is_by(terms.host.keys, terms), "the host did not sign them")
    if evidence and evidence.terms.text != archive.terms.text:
        raise Refusal(
            f"This archive is of {terms.game}, under terms that this seat did not join.",
            "Name the seat and the archive of one game.",
        )
    editions = playable_editions(terms.rules) if terms.rules in installed_rules() else ()
    rules = terms.bind() if max(editions, default=0) >= terms.edition else None
    partial = archive.manifest.partial
    if partial and evidence:
        raise Refusal("This is one side's partial record.", "Verify it without a seat.")
    if partial:
        examine_partial(archive, terms, partial)
    else:
        Auditor(archive, terms, editions).examine()
    if evidence:
        compare_with_seat(archive, evidence)

    attendance, rulings, outcome = Attendance(), [], None
    for exchange, opened in archive.exchanges.items():
        entry = opened.record
        attendance.follow(entry)
        made = [notice.ruling for notice in notices_in(entry)] + [entry.ruling]
        rulings += [(exchange, ruling) for ruling in made if ruling]
        outcome = entry.outcome
    names = {side.id: side.name for side in rules.scenario.sides} if rules else {}
    former = [
        Signer(f"{names.get(side, side)} (replaced)", party.name, party.keys.fingerprint)
        for side, party in attendance.former
    ]
    unchecked = tuple(_unchecked(archive, editions))
    return Verdict(
        game=terms.game,
        rules=terms.rules,
        exchanges=max(archive.exchanges, default=0),
        outcome=outcome,
        signers=(*signers(terms, attendance.players, names), *former),
        rulings=tuple(rulings),
        changes={
            n: e.secrets.changes
            for n, e in archive.exchanges.items()
            if e.umpire and e.secrets.changes
        },
        missed={
            n: sides
            for n, e in archive.exchanges.items()
            if (sides := tuple(sorted({*e.record.absent, *e.record.withheld})))
        },
        replayed=not (unchecked or partial),
        unchecked=unchecked,
        partial=partial,
        release=archive.manifest.release,
        seat=evidence.side if evidence else None,
        unwitnessed=evidence.unwitnessed if evidence else None,
    )


def _unchecked(archive: Archive, playable: Collection[int]) -> Iterator[Unchecked]:
    manifest = archive.manifest
    for edition, run in groupby(archive.exchanges, lambda n: archive.exchanges[n].record.edition):
        if edition not in playable:
            numbers, release = list(run), manifest.releases.get(str(edition), manifest.release)
            yield Unchecked(numbers[0], numbers[-1], edition, release)
