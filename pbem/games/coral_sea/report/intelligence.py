"""A blind game's sighting reports and weather, in words and on the chart."""

from collections.abc import Iterator, Sequence

from pbem.engine.briefing import Table
from pbem.engine.chart import Counter, Symbol
from pbem.engine.overlays import Cover, Veil
from pbem.engine.prose import capitalised, listed
from pbem.engine.rules import FalseReport
from pbem.games.coral_sea.model.events import CoralSeaEvent, Misreported, Sortie
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.model.reports import Report, or_empty
from pbem.games.coral_sea.model.tables import Look
from pbem.games.coral_sea.orders.wording import clock, describe_kinds, the, within
from pbem.games.coral_sea.rules.view import CoralSeaView, Known

FACES = {
    Look.CARRIERS: (Symbol.CARRIER, "2 CV?"),
    Look.ONE_CARRIER: (Symbol.CARRIER, "1 CV?"),
    Look.CRUISERS: (Symbol.CRUISER, "CA?"),
    Look.OILER: (Symbol.TRANSPORT, "AO?"),
    Look.SMALL_SHIPS: (Symbol.DESTROYER, "DD?"),
    Look.SHIPS: (Symbol.UNKNOWN, "ships"),
    Look.RADIO: (Symbol.UNKNOWN, "radio"),
}
_WORDS = {Look.CARRIERS: "two or more carriers", Look.SHIPS: "unidentified ships"}
_OF_CARRIERS = (Look.CARRIERS, Look.ONE_CARRIER, Look.RADIO)


def numbered(known: Known) -> dict[str, Report]:
    """Those that saw something, by the names of their counters."""
    seen = (each for each in or_empty(known.reports) if each.look is not Look.NOTHING)
    return {f"Report {number}": report for number, report in enumerate(seen, 1)}


def is_late(known: Known, report: Report) -> bool:
    return report.phase < known.phase - 1


def what(report: Report) -> str:
    return _WORDS.get(report.look, report.look.value)


def sentence(report: Report, *, dated: bool = False) -> str:
    when = f"At {clock(report.hour)}" + f" in phase {report.phase}" * dated
    if report.look is Look.RADIO:
        return f"{when} we heard {what(report)} from {the(report.area)}."
    source = "our lookouts" if report.by_lookouts else report.source
    return f"{when} {source} reported {what(report)} {within(report.area)}."


def news(view: CoralSeaView) -> Iterator[str]:
    """Strikes that went astray, and then whatever bears on where the enemy's carriers are."""
    for sortie in (each for each in view.happened(Sortie) if not each.found):
        yield f"Our strike from {listed(sortie.units)} found nothing {within(sortie.area)}."
    if view.outcome:
        return
    fresh = [each for each in numbered(view.known).values() if not is_late(view.known, each)]
    yield from (sentence(each) for each in fresh if each.look in _OF_CARRIERS)
    if not any(each.look in _OF_CARRIERS for each in fresh):
        yield "We have no fresh report of the enemy's carriers."


def forecast_of_weather(known: Known) -> str:
    areas = listed(dict.fromkeys(map(the, or_empty(known.weather))))
    return (
        f"Thick weather lies over {areas}, and hides what is there."
        if areas
        else "Skies are clear."
    )


def reports_table(known: Known) -> Table:
    rows = [
        (
            name,
            clock(each.hour) + f", phase {each.phase} (late)" * is_late(known, each),
            each.area,
            capitalised(what(each)),
            each.source,
        )
        for name, each in numbered(known).items()
    ]
    rows += [
        ("-", "-", each.area, "No report", each.source)
        for each in sorted(or_empty(known.reports), key=lambda each: (each.area, each.source))
        if each.look is Look.NOTHING
    ]
    columns = ("Report", "Time", "Where", "What", "From")
    return Table("Sighting reports: any may be wrong", columns, tuple(rows), "None.")


def report_counters(theatre: Theatre, known: Known) -> Iterator[Counter]:
    for name, report in numbered(known).items():
        late = is_late(known, report)
        yield Counter(
            name,
            theatre.areas[report.area].at,
            theatre.enemies[known.side],
            *FACES[report.look],
            note=f"phase {report.phase}" if late else clock(report.hour),
            faded=late,
            members=(report.area,),
        )


def weather(theatre: Theatre, known: Known) -> tuple[Veil, ...]:
    areas = (theatre.areas[name] for name in dict.fromkeys(or_empty(known.weather)))
    return tuple(Veil(area.at, Cover.SQUALL, area.outline) for area in areas)


def false_reports(events: Sequence[CoralSeaEvent]) -> Iterator[FalseReport]:
    for event in (each for each in events if isinstance(each, Misreported)):
        yield FalseReport(event.side, sentence(event.report, dated=True), _the_truth(event))


def _the_truth(event: Misreported) -> str:
    force, kinds = event.truth.force, event.truth.kinds
    if not force:
        is_radio = event.report.look is Look.RADIO
        return "It was radio deception." if is_radio else "No ship was there."
    return f"It was {force}: {describe_kinds(kinds)}." if kinds else "It was the dummy."
