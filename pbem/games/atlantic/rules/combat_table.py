"""Factors and targets into results (AT-103)."""

from bisect import bisect_right

from pbem.games.atlantic.model.tables import CombatTable
from pbem.games.atlantic.model.terms import Result


def column(table: CombatTable, factors: int, shift: int = 0) -> int:
    if factors <= 0:
        return 0
    return max(0, min(len(table.columns), bisect_right(table.columns, factors) + shift))


def results(table: CombatTable, column: int, ships: int) -> list[Result]:
    """Worst first, as they are applied."""
    multipliers = [each.multiplier for each in table.multipliers if ships >= each.least_ships]
    hits = column * max(multipliers, default=0) // 2
    letters = ""
    while hits >= len(table.results):
        letters += table.results[table.overflow]
        hits -= table.overflow
    letters += table.results[hits]
    return [result for result in Result for _ in range(letters.count(result))]
