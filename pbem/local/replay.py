"""An archive as a page, and as a folder for a reader who has no pbem."""

from importlib.resources import files
from pathlib import Path

import msgspec

from pbem import catalog
from pbem.engine.canonical import plain
from pbem.engine.rules import AnyRules
from pbem.errors import Refusal
from pbem.record.archive import Archive, read_archive
from pbem.record.audit import audit
from pbem.record.entries import Share, Terms
from pbem.record.signed import parse
from pbem.report.replay import Turn, event_lines, replay_page
from pbem.storage.files import write_public_file


def replay(
    archive: str | Path, page: str | Path | None = None, *, events: str | Path | None = None
) -> list[Path]:
    """Verify an archive, then write its replay page, its events as JSON lines, or both."""
    opened = read_archive(Path(archive))
    audit(opened)
    wrote = [write_public_file(Path(page), page_of(opened))] if page else []
    if events:
        wrote.append(write_public_file(Path(events), event_lines(_turns(_rules(opened), opened))))
    return wrote


def page_of(archive: Archive, about: str = "") -> str:
    """For an archive that has been audited."""
    rules = _rules(archive)
    return replay_page(rules, parse(archive.terms.text, Terms).game, _turns(rules, archive), about)


def _rules(archive: Archive) -> AnyRules:
    terms: Terms = parse(archive.terms.text, Terms)
    # Any edition can show the stored views, so this needs less than `terms.bind` does.
    return catalog.bind(terms.rules, bytes(terms.scenario), terms.edition)


def write_companions(archive: str | Path) -> list[Path]:
    """Put the replay page, the rulebook and the description of the formats beside an archive."""
    path = Path(archive)
    terms: Terms = parse(read_archive(path).terms.text, Terms)
    texts = {
        "rules": catalog.rulebook(terms.rules),
        "formats": (files("pbem.docs") / "formats.md").read_text("utf-8"),
    }
    return [
        *replay(path, path.with_name(f"{path.stem}-replay.html")),
        *(
            write_public_file(path.with_name(f"{path.stem}-{name}.md"), text)
            for name, text in texts.items()
            if text
        ),
    ]


def _turns(rules: AnyRules, archive: Archive) -> list[Turn]:
    if not archive.exchanges:
        raise Refusal("This record holds no report.", "There is nothing to replay.")
    turns, dates = [], dict(enumerate(archive.manifest.dates, -1))
    for exchange, opened in archive.exchanges.items():
        sides = [archive.manifest.partial] if archive.manifest.partial else rules.scenario.side_ids
        shares: dict[str, Share] = {side: parse(opened.shares[side], Share) for side in sides}
        views = {side: rules.read_view(bytes(share.view)) for side, share in shares.items()}
        if opened.umpire:
            events = msgspec.json.decode(opened.secrets.events)
            changes = list(map(str, opened.secrets.changes))
        else:
            changes = []
            events = [
                {"audience": [s], "event": plain(e)} for s, v in views.items() for e in v.events
            ]
        turns.append(Turn(views, events, dates.get(exchange, ""), changes))
    return turns
