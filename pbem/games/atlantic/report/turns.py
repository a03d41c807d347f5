"""An exchange's turns, and what the view records of each."""

from collections.abc import Sequence

from pbem.games.atlantic.model.events import AtlanticEvent, TurnBegan, TurnEnded
from pbem.games.atlantic.rules.view import AtlanticView, Known

Told = Sequence[AtlanticEvent]


def turns_of(view: AtlanticView) -> dict[int, list[AtlanticEvent]]:
    """An exchange can cover several turns."""
    turns: dict[int, list[AtlanticEvent]] = {}
    for event in view.events:
        if isinstance(event, TurnBegan):
            current = turns[event.turn] = []
        else:
            current.append(event)
    return turns


def ending(known: Known, number: int, told: Told) -> TurnEnded | None:
    """A turn's patrols and cargo. A first-edition view has only those of its last."""
    if number == len(known.history):
        return TurnEnded(known.stations, known.passages, known.shortfalls)
    return next((event for event in told if isinstance(event, TurnEnded)), None)
