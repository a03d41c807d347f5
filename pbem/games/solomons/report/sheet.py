"""A battle sheet's words and diagram (SO-H4). They name units, and quote no card."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import msgspec

from pbem.engine.briefing import BattleWords
from pbem.engine.chart import Diagram, Figure, Symbol
from pbem.engine.hexes import COMPASS, Hex
from pbem.engine.prose import counted, listed
from pbem.engine.tabletop.battles import Participant, Situation
from pbem.games.solomons.model.events import ActionKind
from pbem.games.solomons.model.scenario import ALLIES
from pbem.games.solomons.model.sheets import Course, Facts, Station, force_line
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.report.actions import scene_of
from pbem.games.solomons.report.chart import FACES
from pbem.games.solomons.report.sheet_rules import special_rules
from pbem.games.solomons.rules.battle import board_of

_ON_THE_BOARD = ("right", "upper right", "upper left", "left", "lower left", "lower right")
_STRIKE_DRAWN_AT = 4


def describe_battle(theatre: Theatre, side: str, situation: Situation) -> BattleWords:
    return _Sheet(theatre, side, situation).words()


class _Sheet:
    def __init__(self, theatre: Theatre, side: str, situation: Situation) -> None:
        self.theatre, self.side = theatre, side
        self.facts = facts = msgspec.convert(situation.facts, Facts)
        self.units = {(unit.side, unit.name): unit for unit in situation.units}
        self.is_day = theatre.clock.is_day(facts.turn)
        self.is_by_air = facts.kind in (ActionKind.STRIKE, ActionKind.AIR_RAID)
        self.is_on_the_surface = facts.kind in (ActionKind.BATTLE, ActionKind.PORT_RAID)
        self.attackers = [each for each in facts.stations if each.side == facts.attacker]
        self.tags: dict[Station, str] = {}
        self.beside: dict[Station, str] = {}
        self._place_units()

    def words(self) -> BattleWords:
        facts, light = self.facts, "Day" if self.is_day else "Night"
        notes = {(e.side, e.name): ", ".join(self._notes(e)) for e in facts.stations}
        notes |= {
            (e.side, force_line(e.contact)): ", ".join(self._members(e)) for e in facts.courses
        }
        return BattleWords(
            f"{light} {facts.kind} {scene_of(self.theatre, facts.kind, facts.hex)}",
            f"stopped in turn {facts.turn}, {self.theatre.clock.date(facts.turn)}",
            tuple(self._facts()),
            notes,
            self._diagram(),
            tuple(special_rules(self.theatre, facts)),
        )

    def _facts(self) -> Iterator[tuple[str, str]]:
        facts, cards = self.facts, self.theatre.cards
        light = "daylight" if self.is_day else "darkness"
        yield "When", f"Turn {facts.turn}, {self.theatre.clock.date(facts.turn)}, in {light}."
        yield "Size", f"{sum(cards[each.card].cost for each in facts.stations)} points in all."
        if facts.courses:
            yield "Courses", " ".join(map(self._course, facts.courses))
        if self.is_by_air:
            whose = "Our" if facts.attacker == self.side else "The enemy's"
            yield "Bearing", f"{whose} aircraft come in from the {COMPASS[facts.bearing]}."
        elif self.is_on_the_surface:
            # The Allies start on the left, so Japan bears to the right of them.
            way = (-facts.turned + 3 * (self.side != ALLIES)) % 6
            yield "Bearing", f"The enemy lies to the {COMPASS[way]}."
        else:
            yield "Alarm", " ".join(map(self._alarm, self.attackers))
        if facts.unseen:
            yield "Secret", f"Still unseen, and taking no part: {listed(facts.unseen)}."

    def _course(self, course: Course) -> str:
        whose = f"Our {course.name}" if course.name else f"Enemy {course.contact}"
        way = _ON_THE_BOARD[(course.heading + self.facts.turned) % 6]
        return f"{whose} heads {COMPASS[course.heading]}, to the {way} in the diagram."

    def _alarm(self, boat: Station) -> str:
        return f"{boat.name} {'has been detected' if boat.detected else 'is about to fire'}."

    def _notes(self, station: Station) -> Iterator[str]:
        card, secrets = self.theatre.cards[station.card], station.secrets
        unit: Participant = self.units[station.side, station.name]
        if secrets and secrets.name != station.name:
            yield f"our {secrets.name}"
        elif card.is_named and not card.name.startswith(station.name):
            yield card.name
        if station in self.beside:
            yield f"in {self.beside[station]}'s sector"
        if card.is_crippled(unit.damage):
            yield "crippled"
        if station.parked:
            yield "parked"
        if secrets and secrets.base:
            yield f"from {secrets.base}"
        if secrets and secrets.patched:
            yield "patched"
        if secrets and secrets.gun_actions and self.is_on_the_surface:
            is_low = secrets.gun_actions >= self.theatre.scenario.ammunition.gun_actions
            yield "low on ammunition" if is_low else counted(secrets.gun_actions, "gun action")

    def _members(self, course: Course) -> Iterator[str]:
        if course.name:
            yield f"our {course.name}"
        force = course.side, course.contact
        tags = [tag for each, tag in self.tags.items() if (each.side, each.contact) == force]
        if sum(each.side == course.side for each in self.facts.courses) > 1 and tags:
            yield " to ".join(dict.fromkeys((tags[0], tags[-1])))

    def _place_units(self) -> None:
        """A sector has room to draw two ships. Whatever else is in it is told in a note."""
        numbers, drawn = Counter[str](), defaultdict[Hex, list[str]](list)
        for each in self.facts.stations:
            flies = self.theatre.cards[each.card].flies
            if flies and (not self.is_by_air or each.side == self.facts.attacker):
                continue
            if len(drawn[each.at]) >= (1 if flies else 2):
                self.beside[each] = drawn[each.at][0]
                continue
            numbers[each.side] += 1
            tag = f"{self.theatre.scenario.side_name(each.side)[0]}{numbers[each.side]}"
            self.tags[each] = tag
            drawn[each.at].append(tag)

    def _diagram(self) -> Diagram:
        figures = tuple(self._figures())
        if self.is_on_the_surface:
            board = board_of(self.theatre.scenario.battle)
            east = _ON_THE_BOARD[self.facts.turned]
            edges = "The Allies' edge is on the left, and Japan's on the right."
            return Diagram(board, figures, f"{edges} East is to the {east}.")
        used = [at for figure in figures for at in figure.track]
        return Diagram(_enclosing(used), figures, "North is at the top.")

    def _figures(self) -> Iterator[Figure]:
        facts = self.facts
        for each, tag in self.tags.items():
            kind = self.theatre.cards[each.card].kind
            symbol = FACES[kind][0] if kind in FACES else Symbol.AIRCRAFT
            yield Figure(tag, each.name, each.side, symbol, (each.at,))
        if self.is_by_air:
            track = tuple(Hex(0, 0).step(facts.bearing, _STRIKE_DRAWN_AT + far) for far in (1, 0))
            yield Figure("Air", "The attackers", facts.attacker, Symbol.AIRCRAFT, track)


def _enclosing(used: list[Hex]) -> tuple[Hex, ...]:
    """A rectangle of sectors, so that ranges can be counted across it."""
    rows, halves = [each.r for each in used], [2 * each.q + each.r for each in used]
    return tuple(
        Hex((half - row) // 2, row)
        for row in range(min(rows) - 1, max(rows) + 2)
        for half in range(min(halves) - 2, max(halves) + 3)
        if (half - row) % 2 == 0
    )
