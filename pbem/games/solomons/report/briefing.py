"""A campaign report: the news, the enemy, the fighting, and where that leaves us."""

from collections import Counter
from collections.abc import Iterator

from pbem.engine.briefing import Account, Briefing, Line, Table
from pbem.engine.hexes import COMPASS, Hex
from pbem.engine.orders.fields import Phrases, untyped
from pbem.engine.orders.writing import phrase
from pbem.engine.prose import counted, listed
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.events import Stopped, Topic
from pbem.games.solomons.model.scenario import ALLIES, ENEMY, JAPAN, SIDES
from pbem.games.solomons.model.signals import PlayStopped
from pbem.games.solomons.model.state import Contact, Force, Sighting
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders import vocabulary
from pbem.games.solomons.orders.log_lines import because, worded
from pbem.games.solomons.orders.wording import (
    condition,
    roster,
    span,
    squadron_list,
    station,
    units,
)
from pbem.games.solomons.report import sightings
from pbem.games.solomons.report.actions import stories
from pbem.games.solomons.report.first_edition import up_to_date
from pbem.games.solomons.report.log import entries, land_battles, log
from pbem.games.solomons.report.losses import losses
from pbem.games.solomons.report.setbacks import setbacks
from pbem.games.solomons.rules import victory
from pbem.games.solomons.rules.fuel import fuel
from pbem.games.solomons.rules.purchases import Market
from pbem.games.solomons.rules.view import SolomonsView


def brief(theatre: Theatre, view: SolomonsView) -> Briefing:
    return _Staff(theatre, up_to_date(theatre, view)).briefing()


class _Staff:
    def __init__(self, theatre: Theatre, view: SolomonsView) -> None:
        self.theatre, self.view, self.known, self.own = theatre, view, view.known, view.known.own
        self.stories = stories(theatre, view)
        self.stopped = next((e for e in view.events if isinstance(e, PlayStopped | Stopped)), None)

    def briefing(self) -> Briefing:
        view, played = self.view, self.known.turn - 1
        sections: list[Account | Table] = [self._contacts()]
        sections += [*(story.account() for story in self.stories), *land_battles(view)]
        if self.stopped:
            sections.append(log(self.theatre, view, self.stopped.first_turn))
        sections += [self._forces(), self._islands(), self._standing()]
        if not view.outcome:
            sections.append(self._market())
        moment = f"end of turn {played} of {self.theatre.scenario.turn_limit}"
        lost = losses(self.theatre, view)
        score_note = f"{self._basis_of_the_score()} {self._bearing_of_the_score()}"
        if any(each.points for each in lost):
            score_note += " A loss is shown with its price, which does not score."
        return Briefing(
            moment=f"{moment}, {self.theatre.clock.date(played)}" if played else "before turn 1",
            score=victory.score_of(self.known),
            news=tuple(self._news() if played else self._opening()),
            ahead=() if view.outcome else tuple(self._ahead()),
            sections=tuple(sections),
            losses=lost,
            setbacks=setbacks(self.theatre, view),
            score_note=score_note,
        )

    def _basis_of_the_score(self) -> str:
        if not self.known.score:
            return "The score is the land sectors that each side holds outright."
        basis, islands = (
            "An island scores in every turn that it is held outright",
            self.known.islands,
        )
        ours, theirs = (
            victory.worth_held(self.theatre, islands, side)
            for side in (self.view.side, ENEMY[self.view.side])
        )
        return (
            basis
            + f": now {ours} a turn for us, {theirs} for the enemy" * (not self.view.outcome)
            + "."
        )

    def _bearing_of_the_score(self) -> str:
        limit, outcome = self.theatre.scenario.turn_limit, self.view.outcome
        if outcome is None:
            return f"If neither side has won before, the higher wins after turn {limit}."
        if not outcome.grade.startswith("at the turn limit"):
            return f"It would have decided the game only after turn {limit}."
        if len(set(victory.score_of(self.known).values())) > 1:
            return "The higher won at the turn limit."
        if outcome.winners:
            return "It was level at the turn limit, so the points of ships sunk decided."
        return "It was level at the turn limit, and so were the points of ships sunk."

    def _opening(self) -> Iterator[str]:
        terms = self.theatre.scenario.victory
        yield f"Japan is building an airstrip on {terms.prize}, and neither side has a ship at sea."
        yield "Buy a fleet, give each force a plan, and the turns will run until there is news."

    def _news(self) -> Iterator[str]:
        if seen := [story for story in self.stories if not story.fought.unnoticed]:
            times = Counter(story.name for story in seen).items()
            saw = listed(name + f" ({number} of them)" * (number > 1) for name, number in times)
            yield f"{span(seen[0].fought.turn, seen[-1].fought.turn).capitalize()} saw {saw}."
        lines = (worded(entry, self.view.side) for entry in entries(self.view))
        yield from (line.text for line in lines if line.topic is Topic.ISLAND)
        if any(force.recalled for force in self.own.forces):
            yield "Fuel has put us in debt, and the fleet is recalled."
        if self.stopped and not self.view.outcome:
            turns = span(self.stopped.first_turn, self.known.turn - 1)
            reason = self.stopped.reason
            why = reason if isinstance(reason, str) else because(reason)
            yield f"Play ran through {turns}, and stopped because {why}."

    def _ahead(self) -> Iterator[str]:
        clock, turn = self.theatre.clock, self.known.turn
        light = "day" if clock.is_day(turn) else "night"
        income = self.theatre.scenario.economy.income
        yield f"Next is turn {turn}, {clock.date(turn)}, a {light} turn."
        yield f"You have {counted(self.own.points, 'point')}, and gain {income} a turn."

    def _contacts(self) -> Table:
        known = self.known
        rows = [self._contact(contact) for contact in known.contacts]
        rows += [
            ("Old sighting", self.theatre.whereabouts(seen.hex), "not tracked", self._seen(seen))
            for seen in sightings.untracked(self.theatre, known)
        ]
        columns = ("Contact", "Where", "Course", "What")
        return Table("Enemy contacts", columns, tuple(rows), "No enemy surface force is at sea.")

    def _contact(self, contact: Contact) -> tuple[str, ...]:
        origin, what = Hex(0, 0), f"{contact.kind} force"
        knots = origin.distance(contact.run) * self.theatre.scenario.economy.knots_a_hex
        course = (
            f"{COMPASS[origin.direction_to(contact.run)]}, {knots} knots" if knots else "stopped"
        )
        for seen in self.own.sightings:
            if seen.contact == contact.name:
                what += f": {self._seen(seen)}"
        return contact.name, self.theatre.whereabouts(contact.hex), course, what

    def _seen(self, seen: Sighting) -> str:
        return sightings.described(self.theatre, self.known, seen)

    def _forces(self) -> Table:
        rows = tuple(map(self._force, self.own.forces))
        columns = ("Force", "Where", "Ships", "Fuel by day", "Plan")
        advice = "" if self.view.outcome else " Buy ships from the list below."
        return Table("Your forces", columns, rows, f"None.{advice}")

    def _force(self, force: Force) -> tuple[str, ...]:
        theatre, a_hex = self.theatre, self.theatre.scenario.economy.knots_a_hex
        details = [roster(theatre, force.ships)]
        if aboard := self.own.aboard(force):
            details.append(f"Air: {squadron_list(aboard)}")
        details += [
            f"{s.name}: {', '.join(notes)}" for s in force.ships if (notes := condition(theatre, s))
        ]
        bills = (
            f"{fuel(theatre, self.own, force, hexes, by_day=True)} at {hexes * a_hex}"
            for hexes in range(2, theatre.top_speed(force.ships) + 1)
        )
        steps = Phrases(vocabulary.steps(theatre, (), (), ()))
        plan = ", ".join(phrase(steps, step) for step in untyped(force.orders.plan))
        where = station(theatre, self.known, force)
        return force.name, where, ". ".join(details), f"{', '.join(bills)} kn", plan or "none"

    def _islands(self) -> Table:
        columns: tuple[str, ...] = ("Sector", "Hex", "Held by", "Troops", "Bases", "Our squadrons")
        rows = {name: self._island(name) for name in self.theatre.sites}
        if worth := self.theatre.scenario.victory.worth:
            columns += ("Scores",)
            rows = {name: (*row, str(worth.get(name) or "-")) for name, row in rows.items()}
        return Table("Land sectors", columns, tuple(rows.values()))

    def _island(self, name: str) -> tuple[str, ...]:
        scenario, side, island = self.theatre.scenario, self.view.side, self.known.islands[name]
        holder = scenario.side_name(island.holder) if island.holder else "nobody"
        troops = str(island.troops.get(side, 0)) if island.holder == side else "-"
        if island.is_contested:
            holder += ", contested"
            troops = f"our {island.troops[side]}, their {island.troops[ENEMY[side]]}"
        elif island.holder == ENEMY[side]:
            turn, count = self.own.garrisons_seen.get(name, (None, 0))
            when = f"in turn {turn}" if turn else "at the start"
            troops = "unknown" if turn is None else f"{count} {when}"
        bases = list(map(str, island.bases))
        for base, works in sorted(island.works.items()):
            progress = f"has {works.cargo} of {scenario.bases[base].cargo} cargo"
            if works.turns_left is not None:
                progress = f"in {counted(works.turns_left, 'turn')}"
            bases.append(f"{base} {progress}")
        number = self.theatre.sea.names[self.theatre.places[name]]
        air = squadron_list(self.own.based_at(name))
        return name, number, holder, troops, ", ".join(bases) or "-", air or "-"

    def _standing(self) -> Account:
        theatre, known, terms = self.theatre, self.known, self.theatre.scenario.victory
        lost = {side: victory.capital_ships_lost(theatre, known.sunk, side) for side in SIDES}
        lines = [
            Line(
                f"Japanese capital ships sunk: {lost[JAPAN]} of {terms.japanese_capital_ships}.",
                "SO-5",
            ),
            Line(
                f"American capital ships sunk: {lost[ALLIES]} of {terms.american_capital_ships}.",
                "SO-8",
            ),
        ]
        if known.foothold_turns:
            turns = counted(known.foothold_turns, "turn")
            lines.append(Line(f"The Allies have been on {terms.foothold} for {turns}.", "SO-4"))
        for side in SIDES:
            ships = units((s.name, theatre.cards[s.card]) for s in known.sunk if s.side == side)
            if ships:
                who = "We have" if side == known.side else "The enemy has"
                points = victory.points_sunk(theatre, known.sunk, ENEMY[side])
                lines.append(Line(f"{who} lost {listed(ships)}: {points} points.", "SO-G16"))
        for name, turn in sorted(self.own.dockyard.items()):
            if turn > known.turn:
                lines.append(Line(f"Our {name} is in dockyard hands until turn {turn}.", "SO-45"))
        return Account("The campaign so far", tuple(lines))

    def _market(self) -> Table:
        market = Market(self.theatre, self.own, self.known.sunk, self.known.turn)
        offers: dict[Kind, dict[int, list[str]]] = {kind: {} for kind in Kind}
        for name, card in self.theatre.catalogue[self.view.side].items():
            if not market.objection(name):
                offers[card.kind].setdefault(card.cost, []).append(name)
        rows = [
            (
                kind.capitalize(),
                "; ".join(
                    f"{', '.join(names)} {cost}"
                    for cost, names in sorted(prices.items(), reverse=True)
                ),
            )
            for kind, prices in offers.items()
            if prices
        ]
        rows.append(("Troops", f"{self.theatre.scenario.economy.troop_price} each"))
        return Table("For sale", ("Type", "Units, each group followed by its price"), tuple(rows))
