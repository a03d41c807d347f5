"""Where a game stands, as its host may see it without a look."""

from dataclasses import dataclass

from pbem.engine.view import Outcome
from pbem.host.clock import read_clock
from pbem.host.steps import Awaited, waiting
from pbem.host.store import HostStore


@dataclass(frozen=True)
class HostStatus:
    game: str
    scenario: str
    sides: list[str]
    exchange: int
    """The one that is open, with 0 for joining; once the game is over, the last."""
    over: bool
    outcome: Outcome | None
    awaiting: Awaited
    waiting_for: list[str]
    drafts: list[str]
    deadline: int | None
    """In seconds since 1970, once the clock has started."""
    deadline_text: str | None
    paused: str | None
    players: dict[str, str]
    """The display name of each side that has joined."""
    computer: list[str]
    addresses: dict[str, str]
    host_plays: str | None
    terms: list[str]
    mail_trouble: list[str]
    """Bounces, and sends that were refused."""
    fingerprint: str
    created: str


def host_status(store: HostStore) -> HostStatus:
    terms, outcome, wait, clock = store.terms, store.outcome, waiting(store), read_clock(store)
    answers = {side: answer for side in store.sides if (answer := store.answer(side))}
    due = None if outcome or clock.paused else clock.due
    return HostStatus(
        game=terms.game,
        scenario=store.rules.scenario.name,
        sides=list(store.sides),
        exchange=store.open_exchange - bool(outcome),
        over=outcome is not None,
        outcome=outcome,
        awaiting=wait.what,
        waiting_for=wait.missing,
        drafts=wait.drafts,
        deadline=due,
        deadline_text=terms.schedule.spell(due) if terms.schedule and due else None,
        paused=None if outcome else clock.paused,
        players={side: answer.letter.party.name for side, answer in answers.items()},
        computer=sorted(store.attendance.retired),
        addresses=store.addresses(),
        host_plays=terms.host_plays,
        terms=terms.policy(),
        mail_trouble=store.mail.troubles(),
        fingerprint=terms.host.keys.fingerprint,
        created=store.dates()[0],
    )
