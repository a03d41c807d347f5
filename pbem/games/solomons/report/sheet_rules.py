"""The campaign's own rules that bear on a battle, as its sheet prints them."""

from collections.abc import Iterator

from pbem.engine.briefing import Line
from pbem.engine.prose import counted
from pbem.games.solomons.model.cards import Card, Kind
from pbem.games.solomons.model.events import ActionKind
from pbem.games.solomons.model.scenario import SolomonsScenario
from pbem.games.solomons.model.sheets import Facts
from pbem.games.solomons.model.theatre import Theatre


def special_rules(theatre: Theatre, facts: Facts) -> Iterator[Line]:
    cards = [theatre.cards[each.card] for each in facts.stations]
    if facts.kind is ActionKind.AMBUSH:
        yield from _under_water(theatre.scenario)
    elif facts.kind in (ActionKind.STRIKE, ActionKind.AIR_RAID):
        yield from _from_the_air(facts, cards)
    else:
        yield from _on_the_surface(theatre.scenario, facts, cards)
    if any(each.secrets and each.secrets.patched for each in facts.stations):
        yield Line("A patched ship uses her abilities as if undamaged, until she is hit.", "SO-46")
    if any(card.squadrons for card in cards):
        text = "Mark only aircraft lost in action. The host rolls for those whose ship sinks."
        yield Line(text, "SO-B9")
    if any(card.troop_room for card in cards):
        text = "Troops and cargo go down with their ship. Mark only what a survivor loses."
        yield Line(text, "SO-H7")


def _on_the_surface(scenario: SolomonsScenario, facts: Facts, cards: list[Card]) -> Iterator[Line]:
    if facts.kind is ActionKind.PORT_RAID:
        turns = counted(scenario.battle.turns_at_anchor, "turn")
        yield Line(f"The ships at anchor cannot move for {turns}, and cannot withdraw.", "SO-47")
    yield Line(
        f"Mark each ship that fires her guns. After {scenario.ammunition.gun_actions} such actions "
        "she is low on ammunition, with -1 on each gunnery die.",
        "SO-39",
    )
    if any(card.torpedoes and not card.flies for card in cards):
        yield _torpedo_limits(scenario, Kind.DESTROYER, Kind.CRUISER)
    if any(card.kind is Kind.CARRIER for card in cards) and any(card.flies for card in cards):
        yield Line(
            f"A carrier's squadron that attacks takes {scenario.air.carrier_rearming} rearming "
            f"counters, and 1 more for each {scenario.air.sectors_a_counter} sectors flown.",
            "SO-31",
        )
    yield Line("A force that leaves by its own edge has withdrawn, and falls back a hex.", "SO-B8")


def _from_the_air(facts: Facts, cards: list[Card]) -> Iterator[Line]:
    yield Line("Play one turn, from initiative on. Ships do not move.", "SO-25")
    yield Line("The target has been found, so roll no search.", "SO-26")
    yield Line("Squadrons may use the Expert abilities of the carrier they flew from.", "SO-27")
    yield Line(
        "The attacker names a sector, and flies to it along the bearing. Ships and fighters in "
        "each sector on the way fire first, and then those in the target sector.",
        "SO-28",
    )
    yield Line("A squadron that presses on takes no more fire from that sector.", "SO-29")
    if any(each.parked for each in facts.stations):
        yield Line("Parked aircraft are lost to bombs that reach their vital armor.", "SO-47")


def _under_water(scenario: SolomonsScenario) -> Iterator[Line]:
    values = scenario.submarines
    yield Line(
        "The approach has been played. Begin with this turn's attacks, with all as drawn. From "
        "the next turn the ships may change course and speed.",
        "SO-36",
    )
    yield Line("Only a boat that has fired or been detected can be attacked.", "SO-37")
    if more := values.unescorted_dice:
        dice = f"{more} more torpedo {'die' if more == 1 else 'dice'}"
        yield Line(f"Against a force with no destroyer, a boat rolls {dice}.", "SO-B11")
    turns = counted(values.turns_to_escape, "turn")
    yield Line(f"A boat that has not been hit for {turns} running may end the fight.", "SO-38")
    yield _torpedo_limits(scenario, Kind.SUBMARINE)


def _torpedo_limits(scenario: SolomonsScenario, *kinds: Kind) -> Line:
    stocks = scenario.ammunition
    limits = ", ".join(
        f"{kind} {stocks.torpedo_attacks.get(kind, stocks.other_torpedo_attacks)}" for kind in kinds
    )
    text = (
        f"Torpedo attacks between visits to port: {limits}. Each of ours has a box for every one "
        "that is left. The enemy's may have fewer than their boxes."
    )
    return Line(text, "SO-40")
