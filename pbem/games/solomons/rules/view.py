"""What one side knows between two exchanges (SO-F1, SO-F2)."""

import msgspec
from msgspec import UNSET, UnsetType

from pbem.engine.view import View
from pbem.games.solomons.model.events import SolomonsEvent
from pbem.games.solomons.model.scenario import ENEMY
from pbem.games.solomons.model.state import Command, Contact, Island, Loss, State
from pbem.games.solomons.model.theatre import Theatre


class Known(msgspec.Struct, frozen=True, kw_only=True):
    turn: int
    """The next to be played."""
    own: Command
    islands: dict[str, Island]
    """With the enemy's troops only where contested, and works only where we are the holder."""
    contacts: tuple[Contact, ...]
    sunk: tuple[Loss, ...]
    foothold_turns: int
    score: dict[str, int] | UnsetType = UNSET

    @property
    def side(self) -> str:
        return self.own.side


SolomonsView = View[Known, SolomonsEvent]


def observe(theatre: Theatre, state: State, side: str) -> Known:
    return Known(
        turn=state.turn,
        own=state.commands[side].copy(),
        islands={name: as_seen(state.islands[name], side) for name in theatre.sites},
        contacts=tuple(theatre.contacts(state.commands[ENEMY[side]])),
        sunk=tuple(state.sunk),
        foothold_turns=state.foothold_turns,
        score=dict(state.score) if state.score else UNSET,
    )


def as_seen(island: Island, side: str) -> Island:
    counted = sorted(island.troops) if side in island.troops else ()
    return Island(
        holder=island.holder,
        troops={each: island.troops[each] for each in counted},
        contested_for=island.contested_for,
        bases=island.bases,
        works=dict(island.works) if island.holder == side else {},
    )
