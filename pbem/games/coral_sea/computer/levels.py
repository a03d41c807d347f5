"""The orders of each level, in the open game and in the blind one."""

from collections.abc import Iterator
from random import Random

from pbem.engine.orders.fields import Orders
from pbem.games.coral_sea.computer.blind_player import NOVICE, BlindPlayer, blind_plans
from pbem.games.coral_sea.computer.player import ComputerPlayer
from pbem.games.coral_sea.computer.styles import BEGINNER, styles
from pbem.games.coral_sea.model.geography import Theatre
from pbem.games.coral_sea.rules.view import Known


def advise(theatre: Theatre, known: Known, rng: Random) -> Orders:
    return (BlindPlayer if theatre.is_blind else ComputerPlayer)(theatre, known, rng).orders()


def misjudge(theatre: Theatre, known: Known, rng: Random) -> Orders:
    if theatre.is_blind:
        return BlindPlayer(theatre, known, rng, NOVICE).orders()
    return ComputerPlayer(theatre, known, rng, BEGINNER).orders()


def plans(theatre: Theatre, known: Known, rng: Random) -> Iterator[Orders]:
    if theatre.is_blind:
        return blind_plans(theatre, known, rng)
    return (ComputerPlayer(theatre, known, rng, style).orders() for style in styles(rng))
