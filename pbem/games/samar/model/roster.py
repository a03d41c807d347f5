"""The scenario with its options applied, and its ships looked up by name."""

from pbem.games.samar.model.orders import NEAREST
from pbem.games.samar.model.scenario import EVERY_CYCLE, SamarScenario
from pbem.games.samar.model.tables import Group, Trait


class Roster:
    def __init__(self, scenario: SamarScenario, edition: int) -> None:
        self.scenario, self.edition = scenario, edition
        self.by_cycle = scenario.options["orders"] == EVERY_CYCLE
        self.facing = bool(scenario.options["facing"])
        present = [
            (group, entry)
            for group in scenario.groups
            for entry in group.ships
            if not entry.option or scenario.options.get(entry.option)
        ]
        self.group_of = {entry.name: group for group, entry in present}
        self.design = {entry.name: scenario.classes[entry.ship_class] for _, entry in present}
        self.traits = {entry.name: entry.traits for _, entry in present}
        self.full_boxes = {name: design.boxes() for name, design in self.design.items()}
        self.charmed = {name for name, traits in self.traits.items() if Trait.CHARMED in traits}
        self.names = {
            name: {name, group.name, self.design[name].kind.plural, NEAREST}
            for name, group in self.group_of.items()
        }
        """All that each ship answers to in an order."""

    def cycles_by(self, round_number: int, cycle: int) -> int:
        """That cycle's number, counted from the start of the battle."""
        return (round_number - 1) * len(self.scenario.cycles) + cycle

    def groups(self, side: str) -> list[Group]:
        return [each for each in self.scenario.groups if each.side == side and self.members(each)]

    def members(self, group: Group) -> list[str]:
        return [entry.name for entry in group.ships if entry.name in self.design]
