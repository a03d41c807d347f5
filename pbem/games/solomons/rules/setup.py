"""The opening position (SO-2, SO-3). Every ship and squadron is still to be bought."""

from msgspec import UNSET

from pbem.games.solomons.model.orders import Phrase
from pbem.games.solomons.model.scenario import ENEMY, SIDES, Base, Site, SolomonsScenario
from pbem.games.solomons.model.state import Command, Island, State, Works


def set_up(scenario: SolomonsScenario) -> State:
    commands = {side: _command(scenario, side) for side in SIDES}
    islands = {site.name: _island(scenario, site) for site in scenario.islands}
    score = dict.fromkeys(SIDES, 0) if scenario.victory.worth else UNSET
    return State(1, commands, islands, score=score)


def default_wake_ups(scenario: SolomonsScenario) -> tuple[Phrase, ...]:
    warning = scenario.defaults.carrier_warning
    return (
        Phrase("carrier force", within=warning),
        Phrase("any force", within=warning, of=scenario.victory.outpost),
    )


def _command(scenario: SolomonsScenario, side: str) -> Command:
    return Command(
        side=side,
        points=scenario.navies[side].points,
        keep=scenario.defaults.keep,
        wake_if=default_wake_ups(scenario),
        garrisons_seen={s.name: (0, s.troops) for s in scenario.islands if s.holder == ENEMY[side]},
    )


def _island(scenario: SolomonsScenario, site: Site) -> Island:
    island = Island(site.holder)
    if site.holder:
        island.reinforce(site.holder, site.troops)
    # A port doubles as a seaplane base (SO-48).
    island.bases = tuple(filter(None, (site.base, Base.SEAPLANE if site.port else None)))
    if site.airstrip_due:
        island.works[Base.AIRSTRIP] = Works(scenario.bases[Base.AIRSTRIP].cargo, site.airstrip_due)
    return island
