"""One side's own record: what was signed can be checked, but not the dice or the other sides."""

from pbem.engine.scenario import HOST
from pbem.record.archive import Archive
from pbem.record.audit.faults import examining, examining_entry, require
from pbem.record.audit.whole import check_place, check_share
from pbem.record.entries import Lock, Notice, Terms
from pbem.record.letters import Answer, FromSeat, Receipt
from pbem.record.signed import parse

Paper = FromSeat | Receipt | Notice | Lock


def examine_partial(archive: Archive, terms: Terms, side: str) -> None:
    entries = {-1: archive.terms} | {n: opened.entry for n, opened in archive.exchanges.items()}
    for exchange, opened in archive.exchanges.items():
        with examining_entry(exchange):
            check_place(opened, terms, exchange, entries.get(exchange - 1))
            check_share(opened, side)
    with examining("its letters and receipts"):
        papers: list[Paper] = [parse(each.text, Paper) for each in archive.papers]
        players = [paper.party for paper in papers if isinstance(paper, Answer)]
        require(len(players) == 1, "it does not say whose record it is")
        rosters = [opened.record.roster.get(side) for opened in archive.exchanges.values()]
        require(not rosters or players[0] in rosters, f"its player never held {side}")
        for document, paper in zip(archive.papers, papers, strict=True):
            author = terms.host if getattr(paper, "sender", HOST) == HOST else players[0]
            require(document.is_by(author.keys, paper), f"one {paper.kind} is not signed")
