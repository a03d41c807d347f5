"""A Coral Sea report: the news, the enemy, the fighting, and where that leaves us."""

from collections import Counter
from collections.abc import Iterator

from pbem.engine.briefing import Account, Briefing, Line, Table
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.coral_sea.model.events import Reason, Scored
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.tables import Role
from pbem.games.coral_sea.model.units import FULL_STEPS, AirUnit, OwnForce
from pbem.games.coral_sea.orders.wording import (
    air_values,
    describe_kinds,
    owned,
    the,
    whereabouts,
    who,
)
from pbem.games.coral_sea.report.actions import Fight, fights
from pbem.games.coral_sea.report.headlines import headlines
from pbem.games.coral_sea.report.intelligence import (
    forecast_of_weather,
    numbered,
    reports_table,
)
from pbem.games.coral_sea.report.losses import ditchings, losses
from pbem.games.coral_sea.report.order_results import orders_table, setbacks
from pbem.games.coral_sea.report.sightings import memories, old_sightings
from pbem.games.coral_sea.report.signals_log import signals
from pbem.games.coral_sea.rules.view import Contact, CoralSeaView, phases_played

_REASONS = {
    Reason.SHIP_LOST: "lost {}",
    Reason.AIR_LOST: "lost {}",
    Reason.REPLACEMENT: "replaced {}",
    Reason.REPAIR: "repaired {}",
    Reason.UNREPAIRED: "{} was left unrepaired",
    Reason.CONTROL: "control of the sea areas",
    Reason.MISSION: "carried out the mission",
    Reason.ALL_AREAS: "gained every scoring area",
    Reason.ALL_AREAS_LOST: "lost every scoring area",
}


def brief(theatre: Theatre, view: CoralSeaView) -> Briefing:
    return _BriefingWriter(theatre, view).briefing()


class _BriefingWriter:
    def __init__(self, theatre: Theatre, view: CoralSeaView) -> None:
        self.theatre, self.view, self.known = theatre, view, view.known
        self.fights: list[Fight] = fights(view.side, view.events)

    def briefing(self) -> Briefing:
        view, phases = self.view, self.theatre.scenario.phases
        played = phases_played(view)
        sections: list[Account | Table] = [self._contacts()]
        if self.theatre.is_blind:
            sections = [
                reports_table(self.known),
                *[self._contacts()] * bool(old_sightings(self.known)),
            ]
        if played and not view.is_unplayed:
            log = tuple(signals(self.theatre, view))
            sections += [
                orders_table(view),
                *(fight.account() for fight in self.fights),
                *([Account("Signals log", log)] if log else []),
                self._points(),
            ]
        sections += [self._areas(), self._forces(), self._land_air(), *self._standing_facts()]
        return Briefing(
            moment=f"end of phase {played} of {phases}" if played else "before the first phase",
            score=self.known.score,
            news=headlines(self.theatre, view, self.fights) if played else self._opening(),
            ahead=() if view.outcome else tuple(self._ahead()),
            sections=tuple(sections),
            losses=(*losses(self.theatre, self.fights), *ditchings(view)),
            setbacks=tuple(setbacks(view)),
            score_note=self._score_note(),
        )

    def _score_note(self) -> str:
        outcome, phases = self.view.outcome, self.theatre.scenario.phases
        earned = (
            "sea areas and missions have"
            if self.theatre.scenario.mission_points
            else "holding sea areas has"
        )
        counts = f"The score is what {earned} earned, less what losses have cost."
        if outcome and not outcome.grade.endswith("points"):
            return f"{counts} It does not count once a side has lost its fleet carriers (CS-7)."
        return counts if outcome else f"{counts} The higher after phase {phases} wins (CS-47)."

    def _who(self, side: str) -> str:
        return who(side, self.view.side)

    def _opening(self) -> tuple[str, ...]:
        areas = listed(map(the, self.theatre.scoring_areas))
        return (
            f"Every ship is in port. The fight is for {areas}.",
            *["You will see no enemy ship until you have searched for it."] * self.theatre.is_blind,
            "A side that loses both its fleet carriers loses at once.",
        )

    def _ahead(self) -> Iterator[str]:
        known = self.known
        first = "You move first." if known.initiative == known.side else "The enemy moves first."
        first = forecast_of_weather(known) if self.theatre.is_blind else first
        yield f"Phase {known.phase} of {self.theatre.scenario.phases}. {first}"
        if known.mission:
            points = self.theatre.scenario.mission_points
            yield f"Mission: {known.mission}{f', for {points} points' if points else ''}."
        elif known.phase == 1:
            landing = self.theatre.scenario.landing
            if self.theatre.bases[landing.base].side == known.side:
                yield f"{landing.force} must land on {landing.base}."
            yield "In this phase any warship can claim an area; later it takes a carrier."

    def _contacts(self) -> Table:
        known = self.known
        rows = [self._contact_row(contact) for contact in known.contacts]
        rows += [
            (seen.contact, seen.area, str(memory), f"last seen in phase {seen.phase}")
            for memory in old_sightings(known)
            for seen in [memory.sighting]
        ]
        columns = ("Contact", "Where", "What", "When")
        title = "Enemy ships seen in action" if self.theatre.is_blind else "Enemy contacts"
        return Table(title, columns, tuple(rows), "No enemy force is in sight.")

    def _contact_row(self, contact: Contact) -> tuple[str, str, str, str]:
        sighting = self.known.sighting(contact.name)
        what = describe_kinds(contact.kinds) or "task force, contents unknown"
        when = "now, on Standby" if contact.standby else "now"
        if sighting and (
            not contact.kinds or sorted(s.kind for s in sighting.ships) == list(contact.kinds)
        ):
            what = str(memories(self.known)[contact.name])
            if sighting.phase < phases_played(self.view):
                when += f"; ships seen in phase {sighting.phase}"
        return contact.name, contact.area, what, when

    def _points(self) -> Table:
        scored = [event for event in self.view.happened(Scored) if event.points]
        rows = []
        for side in self.theatre.scenario.sides:
            own = [event for event in scored if event.side == side.id]
            reasons = "; ".join(_reason(event, times) for event, times in Counter(own).items())
            if own:
                rows.append((side.name, f"{sum(e.points for e in own):+}", capitalised(reasons)))
        columns = ("Side", "Points", "For")
        return Table("Points this phase", columns, tuple(rows), "Neither score changed.")

    def _areas(self) -> Table:
        known, name = self.known, self.theatre.scenario.side_name
        enemy = [(each.name, each.area) for each in known.contacts]
        enemy += [(label, each.area) for label, each in numbered(known).items()]
        unheld = "not by us" if self.theatre.is_blind else "nobody"
        rows = tuple(
            (
                area,
                name(known.control[area]) if area in known.control else unheld,
                ", ".join(force.name for force in known.forces if force.place == area) or "-",
                ", ".join(label for label, where in enemy if where == area) or "-",
            )
            for area in self.theatre.scoring_areas
        )
        return Table("Sea areas", ("Area", "Held by", "Our forces", "Enemy"), rows)

    def _forces(self) -> Table:
        rows = tuple(
            (force.name, whereabouts(force), str(self.theatre.allowance(force)), _roster(force))
            for force in self.known.forces
        )
        return Table("Your forces", ("Force", "Where", "MP", "Ships (gunnery-armor-MP)"), rows)

    def _land_air(self) -> Table:
        def state(unit: AirUnit) -> str:
            if not unit.steps:
                return "destroyed"
            grounded = not self.theatre.has_airfield(unit, self.known.wrecked)
            condition = "full" if unit.steps == FULL_STEPS else "reduced"
            return f"{air_values(unit)}, {condition}{', grounded' if grounded else ''}"

        def reach(unit: AirUnit) -> str:
            return ", ".join(a for a in self.theatre.areas if self.theatre.reaches(unit, a)) or "-"

        name = self.theatre.scenario.side_name
        units = sorted(self.known.land_air, key=lambda unit: unit.side != self.known.side)
        rows = tuple((unit.name, name(unit.side), state(unit), reach(unit)) for unit in units)
        return Table("Land air", ("Unit", "Side", "Strength-range", "Reaches"), rows)

    def _standing_facts(self) -> Iterator[Account]:
        known, lines = self.known, []
        for side in self.theatre.scenario.side_ids:
            if sunk := [loss.name for loss in known.sunk if loss.side == side]:
                lines.append(Line(f"{self._who(side)} lost {listed(sunk)}."))
        if known.wrecked:
            sides = {name: self.theatre.facilities[name].base.side for name in known.wrecked}
            wrecked = listed(owned(name, side, known.side) for name, side in sides.items())
            lines.append(Line(f"Knocked out now: {wrecked}.", "CS-40"))
        lines += [
            Line(f"{self._who(side)} used the night action.", "CS-35") for side in known.night_used
        ]
        if lines:
            yield Account("The game so far", tuple(lines))


def _reason(event: Scored, times: int) -> str:
    subject = counted(times, event.subject.removeprefix("a ")) if times > 1 else event.subject
    return f"{_REASONS[event.reason].format(subject)} ({times * event.points:+})"


def _roster(force: OwnForce) -> str:
    if force.role is Role.DUMMY:
        return "A marker with no ships"
    alike: dict[str, list[str]] = {}
    for ship in force.ships:
        values = "-".join(map(str, ship.values))
        air = listed(air_values(unit) for unit in ship.air if unit.steps) or "none"
        aircraft = f", air {air}" if ship.kind.carries_aircraft else ""
        damaged = "damaged " if ship.damaged else ""
        alike.setdefault(f"{damaged}{ship.kind} {values}{aircraft}", []).append(ship.name)
    return "; ".join(f"{', '.join(names)} ({what})" for what, names in alike.items())
