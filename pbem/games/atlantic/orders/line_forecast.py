"""What a forecast says of patrol lines: the Axis's own, and those that the Allies know of."""

from collections.abc import Iterator, Sequence

from pbem.engine.orders.review import Fix, Forecast
from pbem.engine.prose import counted
from pbem.games.atlantic.model import events
from pbem.games.atlantic.model.orders import RETURN
from pbem.games.atlantic.model.terms import DIE, Alliance
from pbem.games.atlantic.orders.wording import Words
from pbem.games.atlantic.rules import patrol_lines
from pbem.games.atlantic.rules.parties import Party
from pbem.games.atlantic.rules.turn import Turn
from pbem.games.atlantic.rules.view import Known


class LineForecaster:
    """Made from a rehearsal before its end, while every unit is still at sea."""

    def __init__(self, turn: Turn, known: Known) -> None:
        self.turn, self.known, self.words = turn, known, Words(turn.theatre)
        self.forming = patrol_lines.forming(turn)
        self.threats = list(self._threats())
        self.packs = {
            area: Party.present(turn, area, Alliance.AXIS).pack for area in turn.in_line.values()
        }

    def _threats(self) -> Iterator[Forecast]:
        for area, boats in sorted(self.known.enemy_lines(self.turn.theatre).items()):
            convoy = Party.present(self.turn, area, Alliance.ALLIES)
            text = f"A patrol line of {counted(boats, 'submarine')} lies {self.words.at(area)}"
            if not convoy.fleets:
                yield Forecast(("routes",), f"{text}, where it has no convoy to attack.")
                continue
            is_weak = convoy.screen <= patrol_lines.pack_columns(self.turn.scenario, boats)
            text += (
                f", across {counted(convoy.convoy_points, 'convoy point')}. Their close escort "
                f"takes {counted(convoy.screen, 'column')} off its attack (AT-112)."
            )
            advice = " Route round it, or send more escorts to box 0 there." * is_weak
            yield Forecast(("routes",), text + advice, warning=is_weak)

    def of_force(self, name: str, told: Sequence[events.ForceEvent]) -> Iterator[Forecast]:
        """`told` is what became of a force of submarines, to the end of the turn."""
        moved = {unit for each in told if isinstance(each, events.Sailed) for unit in each.units}
        left = dict.fromkeys(area for boat, area in self.turn.in_line.items() if boat in moved)
        for area in left:
            text = (
                f"{name} gives up its patrol line {self.words.at(area)} by moving, and must still "
                "go home when the turn ends (AT-110). Let it attack where it lies."
            )
            fix = Fix("Keep the line where it is", ("forces", name, "patrol"), area)
            yield Forecast(("forces", name), text, warning=True, fix=fix)
        for event in told:
            if isinstance(event, events.Stayed):
                yield self._new_line(name, event)
            elif isinstance(event, events.Returned) and not left:
                yield self._attack(name, event, is_raid=moved.issuperset(event.units))

    def _new_line(self, name: str, stayed: events.Stayed) -> Forecast:
        scenario, number, path = self.turn.scenario, self.turn.number, ("forces", name)
        if number == scenario.calendar.turns:
            text = f"{name} hides until the war is over (AT-109). Let it attack now, and return."
            fix = Fix("Attack and return", (*path, "then"), {"do": RETURN, "with": None})
            return Forecast(path, text, warning=True, fix=fix)
        boats = len(self.forming[stayed.area])
        text = (
            f"{name} hides for this turn, and in {self.turn.theatre.date(number + 1)} attacks "
            f"from box {stayed.box} in a patrol line of {counted(boats, 'boat')} (AT-109)."
        )
        risk = min(DIE, patrol_lines.fix_number(scenario, number, boats))
        if risk and self.turn.theatre.fog:
            text += f" The chance that the Allies locate it first is {risk} in {DIE} (AT-111)."
        return Forecast(path, text, {"box": stayed.box, "boats in line": boats})

    def _attack(self, name: str, returned: events.Returned, *, is_raid: bool) -> Forecast:
        if is_raid:
            text = "attacks as it arrives. If it stays on station it can hide, and strike harder "
            return Forecast(("forces", name), f"{name} {text}next turn (AT-109).")
        columns = self.packs.get(returned.area, 0)
        bonus = f", {counted(columns, 'column')} up" * bool(columns)
        text = (
            f"{name} attacks as a patrol line {self.words.at(returned.area)}{bonus}, and then "
            f"returns to {returned.port} to refit (AT-110)."
        )
        return Forecast(("forces", name), text)
