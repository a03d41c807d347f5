"""Each event as a line of the log, with its dice, its odds and its rule."""

from collections.abc import Iterator

from msgspec.structs import replace

from pbem.engine.briefing import Line
from pbem.engine.dice import Roll
from pbem.engine.prose import capitalised, counted, listed
from pbem.games.samar.model.events import (
    AirAttack,
    BreakOffRolled,
    Cut,
    Evaded,
    Exited,
    Hit,
    Initiative,
    Moved,
    NerveTested,
    RestartTried,
    Salvo,
    SamarEvent,
    Scattered,
    SmokeLaid,
    SquallRolled,
    TurnedAway,
)
from pbem.games.samar.model.sea import hex_name
from pbem.games.samar.model.state import Engines
from pbem.games.samar.model.tables import ALLIES, Box, Trait
from pbem.games.samar.report.voice import Voice

_CUT_RULES = {
    Cut.SMALL_TARGET: "SA-21",
    Cut.UNWIELDY: "SA-22",
    Cut.SMOKE: "SA-29",
    Cut.LONG_RANGE: "SA-B8",
    Cut.BOW: "SA-B7",
    Cut.STERN: "SA-B7",
}
_RESTARTS = {
    Engines.RUNNING: "got under way",
    Engines.STOPPED: "failed to restart",
    Engines.WRECKED: "will never restart",
}
_CHANCE_OF_TOTAL = {total: f"{(6 - abs(total - 7)) / 36:.0%}" for total in range(2, 13)}


def lines_for(voice: Voice, event: SamarEvent) -> Iterator[Line]:
    return (replace(line, text=capitalised(line.text)) for line in _lines(voice, event))


def _lines(voice: Voice, event: SamarEvent) -> Iterator[Line]:
    match event:
        case Initiative(contest=contest):
            text = f"{voice.who(contest.winner)} won the initiative, to move second."
            yield Line.contested(text, contest, "SA-B1")
        case AirAttack():
            yield from _air_attack(voice, event)
        case Evaded(result=result):
            did = f"lose {result.slowed} speed" if result else "hold her course"
            flight = f"{voice.whose(ALLIES)} {event.flight}"
            text = f"{flight} {'made' if result else 'saw'} {voice.ship(event.target)} {did}."
            yield Line.rolled(text, event.roll, "SA-12")
        case Scattered(result=result):
            ships, cause = voice.ships(event.ships), f"keeping clear of {event.target}"
            yield Line(f"{ships} lost {result.slowed} speed in {cause}.", "SA-B15", telling=True)
        case Moved():
            yield Line(f"{voice.ships(event.ships)} moved to {hex_name(event.end)}.")
        case SmokeLaid():
            places = listed(sorted(map(hex_name, event.hexes)))
            yield Line(f"{voice.ships(event.ships)} made smoke in {places}.", "SA-26")
        case SquallRolled(roll=roll):
            text = f"{'A' if roll.success else 'No'} squall in {hex_name(event.at)}."
            yield Line.rolled(text, roll, "SA-32")
        case Salvo():
            yield from _salvo(voice, event)
        case NerveTested(roll=roll):
            did = "fled from" if roll.success else "stood on through"
            text = f"{voice.ship(event.ship)} {did} {voice.ship(event.attacker)}'s torpedoes."
            yield Line.rolled(text, roll, "SA-23")
        case TurnedAway():
            cause = f"{voice.ship(event.attacker)}'s torpedoes"
            yield Line(f"{voice.ships(event.ships)} turned from {cause}.", "SA-B14", telling=True)
        case RestartTried():
            text = f"{voice.ship(event.ship)} {_RESTARTS[event.engines]}."
            yield Line.rolled(text, event.roll, "SA-B12")
        case Exited():
            text = f"{voice.ship(event.ship)} left the battle, out of sight."
            yield Line(text, "SA-31", telling=True)
        case BreakOffRolled(roll=roll):
            rules = "SA-36 SA-B16" if roll.modifier else "SA-35 SA-36"
            yield Line.rolled(kuritas_decision(roll), roll, rules)


def kuritas_decision(roll: Roll) -> str:
    if not roll.success:
        return "Kurita pressed on."
    is_his_nerve = not replace(roll, modifier=0).success
    return f"Kurita {'lost his nerve, and ' * is_his_nerve}broke off the chase."


def _hits(number: int) -> str:
    return counted(number, "hit") if number else "missed"


def _air_attack(voice: Voice, run: AirAttack) -> Iterator[Line]:
    faces = voice.roster.scenario.air.make_up
    odds = f"{faces.count(run.aircraft) / len(faces):.0%}"
    flight = f"{voice.whose(ALLIES)} {run.flight}"
    text = f"{flight}, of {run.aircraft}s, went for {voice.ship(run.target)}."
    yield Line(text, "SA-9", f"rolled {run.make_up_roll}", odds)
    if run.flak:
        did = (
            "destroyed it" if not run.steps_left else "reduced it" if run.flak.success else "missed"
        )
        yield Line.pooled(f"Her flak {did}.", run.flak, "SA-G2")
    if run.bombs:
        yield Line.pooled(f"It bombed her: {_hits(len(run.hits))}.", run.bombs, "SA-10")
    for hit in run.hits:
        yield from _damage(voice, hit)


def _salvo(voice: Voice, salvo: Salvo) -> Iterator[Line]:
    is_torpedo = salvo.weapon is Box.TORPEDO
    rules = [_CUT_RULES[cut] for cut in salvo.cuts]
    if Trait.CHARMED in voice.roster.traits[salvo.target]:
        rules.append("SA-24")
    elif salvo.side == ALLIES and not is_torpedo:
        rules.append("SA-20")
    rule = " ".join(rules) or ("SA-B8" if is_torpedo else "SA-B5")
    weapon = "torpedoes" if is_torpedo else f"{salvo.weapon} guns"
    notes = ", ".join([f"range {salvo.start.distance(salvo.end)}", *salvo.cuts])
    firer, target = voice.ship(salvo.ship), voice.ship(salvo.target)
    text = f"{firer}, {weapon} at {target} ({notes}): {_hits(len(salvo.hits))}."
    yield Line.pooled(text, salvo.dice, rule)
    for hit in salvo.hits:
        yield from _damage(voice, hit)


def _damage(voice: Voice, hit: Hit) -> Iterator[Line]:
    ship = voice.ship(hit.ship)
    if hit.scatter:
        yield Line.drawn(f"- The torpedo found {ship}.", hit.scatter, "SA-B8")
    if hit.shrugged_off:
        yield Line(f"- {capitalised(ship)}'s luck held, for the last time.", "SA-25")
    elif not hit.roll:
        yield Line(f"- {capitalised(ship)} was already sinking.")
    else:
        yield from _result(f"- {capitalised(ship)}", hit)
    if hit.critical:
        yield from _result(f"- Critical: {ship}", hit.critical)


def _result(lead: str, hit: Hit) -> Iterator[Line]:
    text = f"{lead} {_effects(hit)}."
    odds = _CHANCE_OF_TOTAL[hit.roll]
    yield Line(
        text,
        "SA-B10",
        f"rolled {hit.roll} on two dice",
        odds,
        telling=not (hit.bounced_off or hit.superficial),
    )
    if hit.flooding:
        total = hit.flooding.total
        flooding: Roll = hit.flooding.needing(at_least=total, at_most=total)
        yield Line.drawn("- A die decided how far she flooded.", flooding, "SA-B10")


def _effects(hit: Hit) -> str:
    if hit.superficial:
        return "took only splinters"
    if hit.bounced_off:
        return f"was saved by her {hit.bounced_off} armor"
    if hit.magazine:
        return "blew up"
    boxes = f"lost {hit.boxes} {hit.lost} box{'es' if hit.boxes > 1 else ''}"
    if hit.sank:
        return f"{boxes} and sank"
    effects = {
        boxes: hit.boxes,
        f"lost {hit.speed} speed": hit.speed,
        "went dead in the water": hit.stopped,
        "was hit on the bridge, and cannot fire in the next cycle": hit.bridge,
    }
    return listed(text for text, applies in effects.items() if applies) or "took a critical hit"
