"""The computer player. It sees only its side's view."""

from random import Random

from pbem.engine.canonical import plain
from pbem.engine.orders.fields import Orders
from pbem.games.tarawa.computer.assault import Assault, placement
from pbem.games.tarawa.computer.defence import Defence
from pbem.games.tarawa.model.scenario import JAPAN, US
from pbem.games.tarawa.model.state import Stage
from pbem.games.tarawa.orders.form import STACKS
from pbem.games.tarawa.orders.rehearsal import Staff
from pbem.games.tarawa.rules.garrison import Draw


def advise(staff: Staff, rng: Random) -> Orders:
    known = staff.known
    if (known.stage, known.side) == (Stage.JAPANESE_SET_UP, JAPAN):
        drawn = plain(Draw(staff.island, rng.randrange).set_up())
        return {key: drawn[key] for key in ("set up", "facing", "hidden", "wire", "trenches")}
    if (known.stage, known.side) == (Stage.US_PLACEMENT, US):
        return {"set up": placement(staff, rng)}
    if known.stage is not Stage.BATTLE:
        return {}
    return {STACKS: (Assault if known.side == US else Defence)(staff, rng).orders()}
