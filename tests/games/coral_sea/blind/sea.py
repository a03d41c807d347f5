"""A board for the blind game, on which searches and attacks succeed unless a test says not."""

from pbem.games.coral_sea.model.orders import AirOrders, ForceOrders
from pbem.games.coral_sea.model.reports import Report
from pbem.games.coral_sea.model.tables import Look
from tests.games.coral_sea.board import Board

US, JAPANESE = ["Yorktown", "Lexington"], ["Shokaku", "Zuikaku"]
HERE, THERE = "New Caledonia", "Guadalcanal"
SURE = {"search": 6, "signal": 6, "identification": 5, "finding": 6, "radio fix": 1, "front": 1}


class Sea(Board):
    def __init__(self, blue=US, red=JAPANESE, red_at=THERE):
        """Phase 3, under clear skies. Blue lies here, Red next door, and all else is in port."""
        super().__init__(scenario="coral-sea-blind")
        self.state.phase, self.state.weather = 3, ()
        self.state.reinforcements.clear()
        late = Board(scenario="coral-sea-blind").state.reinforcements
        self.state.forces += [due.force for due in late]
        for force in self.state.forces:
            force.orders = ForceOrders()
        for command in self.state.commands.values():
            command.air_orders = dict.fromkeys(command.air_orders, AirOrders())
        self.put("Blue", blue, HERE)
        if red:
            self.put("Red", red, red_at)

    def station(self, force, place):
        super().station(force, place).contact = ""
        return force

    def report(self, side, area, hour=8, look=Look.CARRIERS, *, by_scouts=True, phase=2):
        command = self.state.commands[side]
        command.reports += (Report(phase, hour, area, "Scouts", look, by_scouts),)

    def play(self, usual=None, **given):
        return super().play(usual=SURE | (usual or {}), **given)


def seen(after, side="allies"):
    return [(each.area, each.look.value) for each in after.known(side).reports]
