"""A report: the news, how things stand, and then the proof."""

from collections.abc import Iterator

from pbem.engine.briefing import Account, Briefing, Graph, Table
from pbem.engine.prose import counted, listed
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.state import Tally
from pbem.games.atlantic.model.terms import Alliance, Power
from pbem.games.atlantic.model.theatre import Theatre
from pbem.games.atlantic.orders.wording import Words
from pbem.games.atlantic.report import actions, losses, order_results, worth
from pbem.games.atlantic.report.setbacks import setbacks
from pbem.games.atlantic.report.tables import Returns
from pbem.games.atlantic.report.turns import Told, turns_of
from pbem.games.atlantic.rules import victory
from pbem.games.atlantic.rules.shipping import delivered
from pbem.games.atlantic.rules.view import AtlanticView

_OF_POINTS_LOST = " The points beside a convoy's losses are what they took off the Allies' lead."


def deliveries(theatre: Theatre, tally: Tally) -> str:
    oil_lost = theatre.scenario.american_oil.count - tally.american_oil
    oil = f", and {oil_lost} of America's oil did not get through" * bool(oil_lost)
    scores = {"the Allies": tally.allied_points, "the Axis": tally.axis_points}
    gains = listed(f"{counted(n, 'point')} to {side}" for side, n in scores.items() if n)
    landed = counted(tally.delivered, "resource")
    return f"{landed} reached Britain{oil}: {gains or 'no points to either side'}."


class Briefer:
    def __init__(self, theatre: Theatre, view: AtlanticView) -> None:
        self.theatre, self.view, self.known = theatre, view, view.known
        self.words, self.turns = Words(theatre), turns_of(view)

    def brief(self) -> Briefing:
        theatre, history = self.theatre, self.known.history
        played, turns = len(history), theatre.scenario.calendar.turns
        harms = losses.harms(self.words, self.view.happened(events.Combat))
        points = worth.points_lost(theatre, self.known, self.turns.values())
        return Briefing(
            f"end of {theatre.date(played)}, turn {played} of {turns}" if played else "set-up",
            victory.score(theatre, history),
            tuple(self._news()),
            () if self.view.outcome else tuple(self._ahead()),
            tuple(self._sections()),
            tuple(losses.losses(self.words, self.known.alliance, harms, points)),
            tuple(setbacks(self.words, self.known, self.turns)),
            self._score_note() + _OF_POINTS_LOST * any(points.values()),
        )

    def _score_note(self) -> str:
        theatre, history = self.theatre, self.known.history
        marks, lead = theatre.scenario.victory, victory.net(history)
        counts = (
            f"Only cargo scores: over {marks.par} resources a turn for the Allies, and fewer, or "
            "lost American oil, for the Axis."
        )
        at_once = f"An Allied lead of {marks.allied_major} or an Axis one of {-marks.axis_major}"
        at_last = (
            f"an Allied lead of {marks.allied_minor} wins, {marks.axis_minor} or less loses, and "
            "the rest is a draw"
        )
        if victory.outcome(theatre, history) is None:
            return f"{counts} {at_once} wins at once. At the war's end {at_last}."
        if lead >= marks.allied_major or lead <= marks.axis_major:
            return f"{counts} {at_once} wins at once, and the lead is {abs(lead)}."
        return f"{counts} At the war's end {at_last}. The Allies' lead is {lead}."

    def _news(self) -> Iterator[str]:
        if not self.known.history:
            landed = delivered(self.known.passages)
            yield (
                f"Britain and Germany are at war. As the convoys lie, {landed} "
                "resources a turn will reach Britain."
            )
        for number, told in self.turns.items():
            if len(self.turns) > 1:
                yield f"{self.theatre.date(number)}:"
            yield from self._turn_news(told)
        if lines := {} if self.view.outcome else self.known.enemy_lines(self.theatre):
            where = (f"{boats} {self.words.at(area)}" for area, boats in sorted(lines.items()))
            yield f"Enemy submarines are lying in wait for the coming turn: {listed(where)}."
        if self.known.history:
            lead = victory.net(self.known.history)
            leader = "The Allies lead" if lead > 0 else "The Axis leads"
            yield f"{leader} by {abs(lead)}." if lead else "The score is level."

    def _turn_news(self, told: Told) -> Iterator[str]:
        words = self.words
        for event in told:
            if isinstance(event, events.WarDeclared):
                yield f"{words.subject(event.by)} declared war on {words.power(event.against)}."
            elif isinstance(event, events.Scored):
                yield deliveries(self.theatre, event.tally)
        areas = listed(map(words.at, actions.combats_by_area(told)))
        yield f"There was fighting {areas}." if areas else "There was no fighting."
        if aligned := [event.country for event in told if isinstance(event, events.Aligned)]:
            yield f"{listed(aligned)} joined the Allies."
        for event in told:
            if isinstance(event, events.PortsChanged):
                for verb, ports in (("gained", event.gained), ("lost", event.lost)):
                    if ports:
                        yield f"{words.subject(event.power)} has {verb} {listed(ports)}."

    def _ahead(self) -> Iterator[str]:
        scenario, turn = self.theatre.scenario, self.known.situation.turn
        last = min(scenario.calendar.turns, turn + scenario.options["turns per exchange"] - 1)
        span = f" to {self.theatre.date(last)}" * (last > turn)
        yield f"These orders are for {self.theatre.date(turn)}{span}, and stand until changed."
        for cargo in (*scenario.resources, scenario.american_resources):
            if cargo.first_turn == turn > 1:
                where = listed(map(self.words.at, cargo.areas), "or")
                yield f"Britain can now load {cargo.count} a turn from {cargo.name}, {where}."
        if turn == scenario.us_entry.build_points_from:
            yield "The USA can now lend build points."
        if Power.USA not in self.known.situation.at_war:
            for area, first in scenario.us_entry.escorts.items():
                if first == turn:
                    yield f"American warships can now escort {self.words.at(area)}."
            if turn == scenario.us_entry.armed_merchantmen:
                yield "American convoy points can now carry to Britain, and be attacked."

    def _sections(self) -> Iterator[Account | Table | Graph]:
        returns, words = Returns(self.theatre, self.known), self.words
        if self.known.history:
            yield from returns.graphs()
        yield returns.routes() if self.known.alliance is Alliance.ALLIES else returns.lanes()
        for number, told in self.turns.items():
            date = f", {self.theatre.date(number)}" * (len(self.turns) > 1)
            for combats in actions.combats_by_area(told).values():
                yield actions.battle(words, combats, self.known.alliance, number, date)
            accounts = {
                "Our patrols": order_results.patrol_lines(words, self.known, told),
                "Weather and searches": actions.log_lines(words, told, self.known.alliance),
                "Production": order_results.production_lines(words, told),
            }
            for title, sentences in accounts.items():
                if lines := tuple(sentences):
                    yield Account(title + date, lines)
        yield returns.forces()
        yield returns.enemy()
        yield from returns.sightings()
        if self.known.losses:
            yield returns.losses()
        yield from returns.yards()
