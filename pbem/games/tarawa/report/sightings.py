"""Old sightings, less the units that are known to be elsewhere or wrecked (TA-F2)."""

from collections import Counter

from msgspec.structs import replace

from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import US
from pbem.games.tarawa.model.state import Sighting
from pbem.games.tarawa.rules.view import Known


def old_sightings(island: Island, known: Known) -> list[Sighting]:
    """A first-edition umpire recognises nobody, but vehicles and leaders can be counted off
    against the public roster. Passengers go with their vehicle."""
    scenario = island.scenario
    roster = scenario.garrison if known.side == US else scenario.marines
    unaccounted = Counter(muster.type for muster in roster)
    unaccounted.subtract(wreck.type for wreck in known.wrecks)
    unaccounted.subtract(unit.type for contact in known.contacts for unit in contact.units)
    kept = []
    for sighting in sorted(known.old_sightings, key=lambda each: -each.turn):
        units = []
        for unit in sighting.units:
            unaccounted[unit.type] -= 1
            if not (unit.is_vehicle or unit.is_leader) or unaccounted[unit.type] >= 0:
                units.append(unit)
        if not any(unit.is_vehicle for unit in units):
            units = [unit for unit in units if not unit.aboard]
        if units:
            kept.append(replace(sighting, units=tuple(units)))
    return sorted(kept, key=lambda each: each.at)


def may_be_seen_since(known: Known, old: Sighting) -> bool:
    """Whether men who look like some in this sighting have been seen elsewhere since."""
    later = [*known.contacts, *(each for each in known.old_sightings if each.turn > old.turn)]
    squads = {unit.type for unit in old.units if not (unit.is_vehicle or unit.is_leader)}
    return any(unit.type in squads for sighting in later for unit in sighting.units)
