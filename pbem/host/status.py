"""Where a game stands, as its host may see it without a look."""

from dataclasses import dataclass
from datetime import datetime

from pbem.engine.view import Outcome
from pbem.host.clock import Pause, read_clock
from pbem.host.disputes import HOW_TO_SETTLE, describe_disputes
from pbem.host.store import HostStore
from pbem.host.waiting import WAY_OUT, Awaited, is_stalled, waiting
from pbem.record.schedule import spell_moment
from pbem.storage.pass_log import read_pass_log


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
    """Bounces, sends that were refused, and whatever else the latest pass could not do."""
    fingerprint: str
    created: str
    overdue: int = 0
    """Seconds since the deadline, if that has passed with a side still to answer."""
    waiting_since: int = 0
    """When the open exchange began, in seconds since 1970."""
    paused_until: int | None = None
    paused_until_text: str | None = None
    way_out: str | None = None
    """What the game master can do, if the game cannot go on without a side that is silent."""
    last_pass: int | None = None
    """When `pbem mail` last served this game with no trouble, in seconds since 1970."""
    by_link: tuple[str, ...] = ()
    """The sides that play through a club."""
    time_off_text: str | None = None
    """Until when the players' own pause or holiday stops the clock."""
    disputes: tuple[str, ...] = ()
    """Each battle on the table that needs a ruling, and what the sides differ on."""


def host_status(store: HostStore, now: int) -> HostStatus:
    terms, outcome, wait, clock = store.terms, store.outcome, waiting(store), read_clock(store)
    answers = {side: answer for side in store.sides if (answer := store.answer(side))}
    due = None if outcome or clock.paused else clock.due
    is_timed = clock.due and wait.missing and clock.paused is not Pause.BY_THE_HOST
    overdue = max(0, now - (clock.due or now)) if is_timed else 0
    is_stuck = clock.paused is Pause.FOR_SILENCE or (overdue and is_stalled(store, wait))
    until = None if outcome else clock.paused_until
    disputes = tuple(describe_disputes(store))
    log = read_pass_log(store.folder.path)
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
        deadline_text=terms.schedule.spell(due, now) if terms.schedule and due else None,
        paused=None if outcome else clock.paused,
        players={side: answer.letter.party.name for side, answer in answers.items()},
        computer=sorted({*store.attendance.retired, *store.early_handovers()}),
        addresses=store.addresses(),
        host_plays=terms.host_plays,
        terms=terms.policy(),
        mail_trouble=[*store.mail.troubles(), *log.troubles],
        fingerprint=terms.host.keys.fingerprint,
        created=store.dates()[0],
        overdue=overdue,
        waiting_since=int(datetime.fromisoformat(store.dates()[-1]).timestamp()),
        paused_until=until,
        paused_until_text=spell_moment(until, terms.zone, now) if until else None,
        way_out=HOW_TO_SETTLE if disputes else WAY_OUT if is_stuck else None,
        disputes=disputes,
        last_pass=log.last_good,
        by_link=tuple(sorted(store.links.sides())),
        time_off_text=spell_moment(clock.time_off_until, terms.zone, now)
        if clock.time_off_until > now and not outcome
        else None,
    )
