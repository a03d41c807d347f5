"""A report's words and tables, before they are laid out as text or HTML."""

from collections import Counter
from typing import Self

import msgspec

from pbem.engine.chart import Diagram
from pbem.engine.dice import Contest, Roll
from pbem.engine.pools import Pool
from pbem.engine.prose import counted
from pbem.engine.tabletop.battles import Participant

_LETTERS_TO_A_ROW = 32


class Line(msgspec.Struct, frozen=True):
    """A sentence, with the dice and the rule behind it."""

    text: str
    rule: str = ""
    dice: str = ""
    odds: str = ""
    telling: bool = False
    """Whether it changed something, and so deserves the reader's eye."""

    @classmethod
    def rolled(cls, text: str, roll: Roll, rule: str) -> Self:
        modifier = f"{roll.modifier:+}" if roll.modifier else ""
        dice = f"rolled {sum(roll.faces)}{modifier}, needed {_needed(roll)}"
        return cls(text, rule, dice, f"{float(roll.odds):.0%}", telling=roll.success)

    @classmethod
    def pooled(cls, text: str, pool: Pool, rule: str) -> Self:
        dice = f"rolled {', '.join(pool.faces) or 'no dice'}"
        scoring = f"a {pool.scores_from}{' or more' * (pool.scores_from < 6)}"
        if pool.needed == 1:
            dice += f" and needed {scoring}"
        else:
            six = f", a 6 scores {pool.six_scores}" * (pool.six_scores > 1 and "6" in pool.faces)
            dice += f" ({scoring} scores 1{six}): scored {pool.successes}, needed {pool.needed}"
        return cls(text, rule, dice, f"{float(pool.odds):.0%}", telling=pool.success)

    @classmethod
    def drawn(cls, text: str, roll: Roll, rule: str) -> Self:
        """For a roll that picked from a table, and so could not fail."""
        return cls(text, rule, f"rolled {roll.total}", f"{float(roll.odds):.0%}")

    @classmethod
    def contested(cls, text: str, contest: Contest, rule: str) -> Self:
        dice = f"rolled {contest.winning_face} against {contest.losing_face}"
        return cls(text, rule, dice, "50%")


def _needed(roll: Roll) -> str:
    if roll.at_most is None:
        return f"{roll.at_least} or more"
    if roll.at_least is None:
        return f"{roll.at_most} or less"
    return f"{roll.at_least} to {roll.at_most}"


class Account(msgspec.Struct, frozen=True, tag=True):
    """Something that happened: its story in brief, then step by step."""

    title: str
    lines: tuple[Line, ...]
    story: str = ""
    diagram: Diagram | None = None
    appendix: bool = False
    """Whether the text report keeps the steps for its last pages."""
    tag: str = ""
    """What a `Scene` calls it, so that a click on the battle opens it."""


class Loss(msgspec.Struct, frozen=True):
    """A unit that was lost or harmed: `Astoria`, `sunk`, `by gunfire`, `in the Coral Sea`."""

    ours: bool
    name: str
    fate: str
    cause: str = ""
    place: str = ""
    points: int = 0
    """What it cost its owner or gave the enemy."""
    is_damage: bool = False
    """Whether it is still in play. These are listed last."""

    @property
    def story(self) -> str:
        """All but its name."""
        words = " ".join(filter(None, (self.fate, self.cause, self.place)))
        return f"{words} ({counted(self.points, 'point')})" if self.points else words


class Table(msgspec.Struct, frozen=True, tag=True):
    """A section of a report, as rows of text."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    when_empty: str = "None."


class Graph(msgspec.Struct, frozen=True, tag=True):
    """One figure, turn by turn."""

    title: str
    axis: tuple[str, ...]
    """A label for every turn of the game, most of them empty."""
    values: tuple[int, ...]
    guides: tuple[tuple[int, str], ...]
    par: int
    above: str
    below: str
    """The sides that figures above and below par favour."""
    bars: bool = False


class BattleWords(msgspec.Struct, frozen=True):
    """A game's own part of a battle sheet."""

    title: str
    """Such as `Night action off Guadalcanal`."""
    moment: str
    facts: tuple[tuple[str, str], ...] = ()
    """Each under its label, such as the light and the bearings."""
    notes: dict[tuple[str, str], str] = {}
    """What stands beside a unit, by its side and name."""
    diagram: Diagram | None = None
    rules: tuple[Line, ...] = ()
    """The campaign's own that apply to it."""

    def note(self, unit: Participant) -> str:
        return self.notes.get((unit.side, unit.name), "")

    def tag(self, unit: Participant) -> str:
        """What marks it in the diagram, if it is there."""
        figures = self.diagram.figures if self.diagram else ()
        return next((e.tag for e in figures if (e.side, e.name) == (unit.side, unit.name)), "")


class BattleSheet(msgspec.Struct, frozen=True):
    name: str
    words: BattleWords
    units: tuple[Participant, ...]

    def units_of(self, side: str) -> list[Participant]:
        return [unit for unit in self.units if unit.side == side]

    @property
    def rows(self) -> int:
        """About how many lines the longer side's list takes. Aircraft stand two abreast."""
        halves: Counter[str] = Counter()
        for unit in self.units:
            wraps = len(unit.name + self.words.note(unit)) > _LETTERS_TO_A_ROW
            halves[unit.side] += (1 if unit.flies else 2) + wraps
        return max(halves.values(), default=0) // 2

    def columns(self, side: str) -> list[str]:
        """The counts and ticks that any of the side's ships can have marked."""
        ships = [unit for unit in self.units_of(side) if unit.hull and not unit.flies]
        counts = {key for unit in ships for key, most in unit.counts.items() if most}
        return [*dict.fromkeys(key for unit in ships for key in unit.ticks), *sorted(counts)]


class Signer(msgspec.Struct, frozen=True):
    role: str
    name: str
    fingerprint: str


class Masthead(msgspec.Struct, frozen=True):
    """What a report says about the game that it belongs to. None of it is a game fact."""

    game: str
    signers: tuple[Signer, ...]
    entry: str
    """The hash of the record's entry for the exchange. Every side should see the same."""
    revision: int | None
    """Of this side's orders, the one that counted."""
    host_plays: str | None
    notes: tuple[str, ...] = ()
    """What this seat should know beyond the game, such as the deadline."""
    edition: int = 1
    """Of the rules that resolved the exchange."""
    version: str = ""
    """What the revision is called for the player, such as `2nd version`."""


class Briefing(msgspec.Struct, frozen=True):
    """A view in words and tables, from which every kind of report is made."""

    moment: str
    """Such as `end of phase 1 of 6`."""
    score: dict[str, int]
    news: tuple[str, ...]
    ahead: tuple[str, ...]
    """What the side must know to write its next orders. It heads the order form too."""
    sections: tuple[Account | Table | Graph, ...]
    losses: tuple[Loss, ...] = ()
    """Since the last report, on both sides, the gravest first. They open the report."""
    setbacks: tuple[str, ...] = ()
    """For each order that fell short of its forecast, why, as far as the side may know."""
    score_note: str = ""
    """What the score counts, and how it bears on who wins."""
    sheets: tuple[BattleSheet, ...] = ()

    def losses_of(self, *, ours: bool) -> list[Loss]:
        return sorted((e for e in self.losses if e.ours == ours), key=lambda e: e.is_damage)
