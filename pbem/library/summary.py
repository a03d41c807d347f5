"""What the library keeps of an audited archive, so that it need not be read again."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated, Any

import msgspec

from pbem.engine.prose import capitalised, listed, plain_word
from pbem.engine.scenario import Side, Slug
from pbem.engine.view import Outcome, Power
from pbem.envelope.keys import PublicKeys
from pbem.errors import Refusal
from pbem.library.eligibility import reasons_not_to_rate
from pbem.record.archive import Archive
from pbem.record.attendance import Attendance, notices_in
from pbem.record.audit import Verdict
from pbem.record.entries import Terms
from pbem.record.letters import Answer, Orders
from pbem.record.members import member_id
from pbem.record.schedule import MissedTurn
from pbem.record.signed import parse
from pbem.report.announcements import describe_ruling
from pbem.text import replace_control_characters

_LONGEST_TITLE = 120


class Result(StrEnum):
    WON = "won"
    DREW = "drew"
    LOST = "lost"


class Player(msgspec.Struct, kw_only=True):
    """One who held a side, for the whole game or a part of it."""

    side: str
    name: str
    fingerprint: str
    member: str | None = None
    """The id of the member who signed for the seat."""
    result: Result | None = None
    """None for a player whose side went to another."""
    has_conceded: bool = False
    deadlines: int = 0
    missed: int = 0


class Summary(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    """The game's name and the start of its last entry's hash, since two games can share a name."""
    game: str
    terms_digest: str
    rules: str
    edition: int
    scenario: str
    title: str
    sides: dict[str, str]
    """Each one's name, in the scenario's order."""
    teams: tuple[tuple[str, ...], ...]
    players: tuple[Player, ...]
    result: str
    exchanges: int
    signed_time: int = 0
    """Its place in the ladder's order, in seconds since 1970. It is 0 if nobody gave orders."""
    date: str = ""
    """The day on which its host says that it ended. Nobody signed this."""
    is_promised: bool = True
    """Whether its terms say that it will be published."""
    unrated: tuple[str, ...] = ()
    """Each reason why it does not count for the ladder."""
    terms: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    omissions: tuple[str, ...] = ()
    host: str = ""
    host_fingerprint: str = ""

    @property
    def order(self) -> tuple[int, str]:
        return self.signed_time, self.id

    @property
    def winners(self) -> list[str]:
        won = {player.side for player in self.players if player.result is Result.WON}
        return [side for side in self.sides if side in won]

    def team_name(self, team: tuple[str, ...]) -> str:
        return listed(self.sides[side] for side in team)


class _Heading(msgspec.Struct):
    """As much of a scenario as can be read without its rules."""

    name: Slug
    title: str
    sides: Annotated[tuple[Side, ...], msgspec.Meta(min_length=2)]
    options: dict[str, Any] = {}


def game_id(archive: Archive) -> str:
    """For an archive that has been audited."""
    last = archive.exchanges[max(archive.exchanges)]
    return f"{last.record.game}-{last.entry.digest[:16]}"


def summarise(archive: Archive, verdict: Verdict) -> Summary:
    terms: Terms = parse(archive.terms.text, Terms)
    scenario: _Heading = parse(bytes(terms.scenario), _Heading)
    sides = {side.id: _one_line(side.name) for side in scenario.sides}
    answers: list[Answer] = [
        parse(opened.letters[side].text, Answer)
        for opened in archive.exchanges.values()
        for side in opened.record.roster
    ]
    outcome, seated = verdict.outcome, {answer.sender for answer in answers}
    if not outcome or seated != sides.keys() or not seated.issuperset(outcome.winners):
        raise Refusal("Its players or its winners are not its scenario's sides.")
    teams = _teams(terms, list(sides))
    players = list(_players(archive, terms, answers, teams, outcome))
    rulings = [ruling for _, ruling in verdict.rulings]
    named = Outcome(tuple(sides[side] for side in outcome.winners), _one_line(outcome.grade))
    options = (f"{key}: {plain_word(value)}" for key, value in scenario.options.items())
    return Summary(
        id=game_id(archive),
        game=terms.game,
        terms_digest=archive.terms.digest,
        rules=terms.rules,
        edition=terms.edition,
        scenario=scenario.name,
        title=_one_line(scenario.title) or scenario.name,
        sides=sides,
        teams=teams,
        players=tuple(sorted(players, key=lambda player: list(sides).index(player.side))),
        result=capitalised(str(named)),
        exchanges=verdict.exchanges,
        signed_time=_signed_time(archive),
        date=_last_date(archive),
        is_promised=bool(terms.published),
        unrated=tuple(reasons_not_to_rate(terms, answers, rulings, sides, teams)),
        terms=(*terms.policy(), *(f"Option {_one_line(option)}." for option in options)),
        rulings=tuple(
            replace_control_characters(f"Exchange {number}: {describe_ruling(ruling, sides)}")
            for number, ruling in verdict.rulings
        ),
        omissions=tuple(map(replace_control_characters, verdict.omissions())),
        host=terms.host.name,
        host_fingerprint=terms.host.keys.fingerprint,
    )


def _teams(terms: Terms, sides: list[str]) -> tuple[tuple[str, ...], ...]:
    teams: dict[tuple[str, ...], list[str]] = {}
    for side in sides:
        partners = next((each for each in terms.partnerships or () if side in each), (side,))
        teams.setdefault(partners, []).append(side)
    return tuple(map(tuple, teams.values()))


def _players(
    archive: Archive,
    terms: Terms,
    answers: list[Answer],
    teams: tuple[tuple[str, ...], ...],
    outcome: Outcome,
) -> Iterator[Player]:
    attendance, met, missed = _attendance(archive)
    winning = [team for team in teams if set(team) & set(outcome.winners)]
    # A game that waits for a late player keeps no record of it.
    is_timed = terms.schedule is not None and terms.missed_turn is not MissedTurn.WAIT
    for answer in answers:
        side, keys = answer.sender, answer.party.keys
        player = Player(side=side, name=answer.party.name, fingerprint=keys.fingerprint)
        if answer.member:
            player.member = member_id(answer.member.keys.signing)
        if is_timed:
            player.missed = missed[side, keys]
            player.deadlines = met[side, keys] + player.missed
        if attendance.players[side] == answer.party:
            player.has_conceded = side in attendance.conceded
            if player.has_conceded:
                player.result = Result.LOST
            elif len(winning) in (0, len(teams)):
                player.result = Result.DREW
            else:
                player.result = Result.WON if any(side in t for t in winning) else Result.LOST
        yield player


_BySeat = Counter[tuple[str, PublicKeys]]


def _attendance(archive: Archive) -> tuple[Attendance, _BySeat, _BySeat]:
    """As it stood at the end, with the exchanges that each seat met and missed."""
    attendance, met, missed = Attendance(), _BySeat(), _BySeat()
    for opened in archive.exchanges.values():
        entry, links = opened.record, opened.secrets.links
        # The miss that forfeits a game is not listed as an absence. A claim comes after its misses.
        rulings = (notice.ruling for notice in notices_in(entry))
        forfeits = [
            each.side for each in rulings if each.power is Power.FORFEIT and not each.motion
        ]
        for side, party in attendance.players.items():
            if side in entry.absent or side in forfeits:
                missed[side, party.keys] += 1
            elif links.get(side):
                met[side, party.keys] += 1
        attendance.follow(entry)
    return attendance, met, missed


def _signed_time(archive: Archive) -> int:
    """The earliest of the sides' last orders, whose revisions are the times that they were sealed.

    So no one player can make a game later, nor earlier than orders that they had already signed.
    """
    latest: dict[str, int] = {}
    for opened in archive.exchanges.values():
        for side in opened.letters.keys() - opened.record.roster.keys():
            orders: Orders = parse(opened.letters[side].text, Orders)
            latest[side] = max(orders.revision, latest.get(side, 0))
    return min(latest.values(), default=0)


def _last_date(archive: Archive) -> str:
    with suppress(ValueError, IndexError, OverflowError):
        return datetime.fromisoformat(archive.manifest.dates[-1]).astimezone(UTC).date().isoformat()
    return ""


def _one_line(text: str) -> str:
    line = replace_control_characters(" ".join(text.split()))
    return line if len(line) <= _LONGEST_TITLE else f"{line[: _LONGEST_TITLE - 1]}…"
