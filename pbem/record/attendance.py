"""Who holds each side, as the public record tells it."""

from collections import Counter
from dataclasses import dataclass, field

from pbem.engine.view import Motion, Outcome, Power, Ruling
from pbem.record.entries import Exchange, Notice, Party, Terms
from pbem.record.signed import parse


@dataclass
class Attendance:
    players: dict[str, Party] = field(default_factory=dict)
    former: list[tuple[str, Party]] = field(default_factory=list)
    revoked: set[str] = field(default_factory=set)
    """Sides whose player's keys no longer work."""
    retired: dict[str, int] = field(default_factory=dict)
    """Sides that the computer plays, each with the exchange in which it took over."""
    levels: dict[str, str] = field(default_factory=dict)
    """Of those, each that is not played at the normal level."""
    conceded: dict[str, Power] = field(default_factory=dict)
    misses: Counter[str] = field(default_factory=Counter)
    misses_running: Counter[str] = field(default_factory=Counter)
    """How many of the latest exchanges played each side has missed, with none between."""
    is_drawn: bool = False

    @property
    def playing(self) -> set[str]:
        """The sides that have a player."""
        return self.players.keys() - self.retired.keys() - self.revoked

    @property
    def vacant(self) -> list[str]:
        return sorted(self.revoked - self.retired.keys())

    def note(self, ruling: Ruling, exchange: int) -> None:
        side = ruling.side or ""
        if ruling.power is Power.VACANCY:
            self.revoked.add(side)
            self.retired.pop(side, None)
            self.levels.pop(side, None)
            self.conceded.pop(side, None)
        elif ruling.power in (Power.HANDOVER, Power.RESIGNATION, Power.FORFEIT):
            self.retired.setdefault(side, exchange)
            if ruling.level:
                self.levels[side] = ruling.level
            if ruling.power is not Power.HANDOVER:
                self.conceded[side] = ruling.power
        elif ruling.power is Power.AGREEMENT and ruling.motion is Motion.DRAW:
            self.is_drawn = True

    def close(self, entry: Exchange) -> None:
        """Take in an entry whose notices have been noted."""
        self.misses.update(entry.absent)
        if entry.ruling is None:
            self.misses_running = Counter({s: self.misses_running[s] + 1 for s in entry.absent})
        for side, party in entry.roster.items():
            if side in self.players:
                self.former.append((side, self.players[side]))
            self.players[side] = party
            self.revoked.discard(side)
            del self.misses[side], self.misses_running[side]

    def follow(self, entry: Exchange) -> None:
        for notice in notices_in(entry):
            self.note(notice.ruling, entry.exchange)
        self.close(entry)

    def is_on_last_miss(self, side: str, terms: Terms) -> bool:
        limit = terms.forfeit_after
        return bool(limit and side not in self.retired and self.misses[side] + 1 >= limit)

    def early_end(self, terms: Terms) -> tuple[Power, Outcome] | None:
        """A draw that was agreed, or a win for those who have neither resigned nor forfeited."""
        if self.is_drawn:
            return Power.DRAW, Outcome((), "by agreement")
        left = tuple(side for side in sorted(self.players) if side not in self.conceded)
        are_partners = any(set(left) <= set(team) for team in terms.partnerships or ())
        if not self.conceded or (len(left) > 1 and not are_partners):
            return None
        grade = f"by {' and '.join(sorted(set(self.conceded.values())))}"
        return Power.CONCESSION, Outcome(left, grade)


def notices_in(entry: Exchange) -> list[Notice]:
    return [parse(each.text, Notice) for each in entry.notices]
