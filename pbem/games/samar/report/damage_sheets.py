"""Every ship's boxes, as a player would cross them off."""

from itertools import groupby

from pbem.engine.briefing import Table
from pbem.engine.prose import counted
from pbem.games.samar.model.roster import Roster
from pbem.games.samar.model.state import Engines, Fate, Ship
from pbem.games.samar.model.tables import Armor, Box
from pbem.games.samar.rules.view import Known

INTACT, LOST = "\N{BLACK SQUARE}", "\N{WHITE SQUARE}"

_ROWS = (Box.HULL, Box.PRIMARY, Box.SECONDARY, Box.TERTIARY, Box.TORPEDO)
_ARMOR = {Armor.HEAVY: "H", Armor.LIGHT: "L"}
_BOXES_IN_A_BLOCK = 16


def damage_sheets(roster: Roster, known: Known, side: str) -> Table:
    ships = [ship for ship in known.ships if ship.side == side]
    rows = [box for box in _ROWS if any(roster.design[s.name].boxes()[box] for s in ships)]
    armor = ", H heavy and L light armor" if any(roster.design[s.name].armor for s in ships) else ""
    # A column for the group would leave too little of the page for a battleship's boxes.
    lines: list[tuple[str, ...]] = []
    for group, members in groupby(ships, key=lambda ship: ship.group):
        lines.append((f"{group}:", *[""] * len(rows), ""))
        for ship in members:
            boxes = (_boxes(roster, ship, box) for box in rows)
            lines.append((f"{ship.kind} {ship.name}", *boxes, _state(roster, known, ship)))
    whose = "Our" if side == known.side else "Their"
    return Table(
        f"{whose} damage sheets ({INTACT} intact, {LOST} lost{armor})",
        ("Ship", *(box.title() for box in rows), "State"),
        tuple(lines),
    )


def _boxes(roster: Roster, ship: Ship, box: Box) -> str:
    design = roster.design[ship.name]
    marks = (INTACT * ship.boxes[box]).ljust(design.boxes()[box], LOST)
    blocks = [marks[at : at + _BOXES_IN_A_BLOCK] for at in range(0, len(marks), _BOXES_IN_A_BLOCK)]
    armor = _ARMOR[design.armor[box]] if box in design.armor else ""
    return " ".join(blocks) + armor or "-"


def _state(roster: Roster, known: Known, ship: Ship) -> str:
    if ship.fate is not Fate.IN_PLAY:
        return ship.fate.upper()
    played = roster.cycles_by(known.round, known.cycle)
    turning = 0 if known.end else ship.cycles_still_turning(played)
    notes = {
        f"speed {ship.speed}": ship.speed == ship.full_speed,
        f"speed {ship.speed} of {ship.full_speed}": 0 < ship.speed < ship.full_speed,
        "dead in the water": ship.engines is Engines.STOPPED,
        "stopped for good": ship.engines is Engines.WRECKED,
        f"evading, fires from impulse {ship.silent_until}": ship.evading,
        f"turning away for {counted(turning, 'cycle')}": turning,
        "bridge hit": played + 1 in ship.bridge_out,
        "tubes empty": ship.boxes[Box.TORPEDO] and not ship.loaded,
        "reload": ship.boxes[Box.TORPEDO] and ship.reloads,
        "lucky": ship.lucky,
    }
    return ", ".join(note for note, applies in notes.items() if applies)
