"""Rulings, missed turns and the end of the game, in words."""

from collections.abc import Iterator, Mapping

from pbem.engine.prose import listed
from pbem.engine.rules import AnyView
from pbem.engine.view import Motion, Outcome, Power, Ruling

_RULINGS = {
    Power.LOOK: "The host looked at the game's secrets",
    Power.HANDOVER: "The host handed {side} to the computer",
    Power.RESIGNATION: "{side} resigned",
    Power.FORFEIT: "{side} forfeited",
    Power.VACANCY: "The host revoked the keys of {side}, and invited a player to take it",
    Power.REPLACEMENT: "{side} is now played under new keys, so this exchange was closed unplayed",
    Power.AMENDMENT: "The host amended the position, and closed this exchange unplayed",
    Power.RERUN: "The host played the last turn again, with the same orders and dice and with any "
    "amendment. This report takes the place of that one",
    Power.VOIDING: "This exchange could not go on as it stood, and was closed unplayed",
    Power.ENDING: "The host ended the game",
    Power.CONCESSION: "No opponent is left",
    Power.DRAW: "The game ends in the draw that was agreed",
}
_BY_THE_PLAYERS = {
    Power.OFFER: "{side} offered {motion}",
    Power.ACCEPTANCE: "{side} accepted {motion}",
    Power.REFUSAL: "{side} declined {motion}",
    Power.WITHDRAWAL: "{side} no longer offers {motion}",
    Power.AGREEMENT: "All have agreed to {motion}",
    Power.HOLIDAY: "{side} took {motion}",
    Power.FORFEIT: "{side} was absent, and forfeited on the others' claim",
    Power.HANDOVER: "{side} was absent, and the others have had the computer take it",
    Power.VACANCY: "{side} was absent, and the others have asked for a newcomer to take it",
}
# Each with what joins it to its date or length.
_MOTIONS = {
    Motion.DRAW: ("a draw", ""),
    Motion.PAUSE: ("a pause", " until "),
    Motion.DEADLINE: ("a later deadline", ", on "),
    Motion.HOLIDAY: ("a holiday", " of "),
    Motion.CLAIM: ("a claim that {} has forfeited", ""),
    Motion.COMPUTER: ("a request that the computer take {}", ""),
    Motion.NEWCOMER: ("a request that a newcomer take {}", ""),
}


def describe_motion(
    motion: Motion, against: str | None, names: Mapping[str, str], detail: str = ""
) -> str:
    words, joint = _MOTIONS[motion]
    return words.format(names.get(against or "", against)) + (joint + detail if detail else "")


def describe_ruling(ruling: Ruling, names: Mapping[str, str], detail: str = "") -> str:
    side = names.get(ruling.side or "", ruling.side)
    if ruling.motion and ruling.power in _BY_THE_PLAYERS:
        motion = describe_motion(ruling.motion, ruling.against or None, names, detail)
        return f"{_BY_THE_PLAYERS[ruling.power].format(side=side, motion=motion)}."
    what = _RULINGS.get(ruling.power, ruling.power).format(side=side)
    what += f", which plays at the {ruling.level} level" if ruling.level else ""
    return f'{what}. Reason given: "{ruling.reason}"' if ruling.reason else f"{what}."


def announcements(
    view: AnyView, names: Mapping[str, str], *, has_stops: bool = False
) -> Iterator[str]:
    """In a game with stops, what was missed may have been the answer to a battle."""
    without = "it went on without a word from them" if has_stops else "standing orders were played"
    yield from (describe_ruling(ruling, names) for ruling in view.rulings)
    for side in view.absent:
        instead = "the computer played" if side in view.computer else without
        yield f"{names[side]} missed this exchange, so {instead}."
    if handed := [names[side] for side in view.computer if side not in view.absent]:
        yield f"The computer played {listed(handed)}."


def verdict(outcome: Outcome, names: Mapping[str, str], reader: str | None = None) -> str:
    if not outcome.winners:
        return f"The game is over: a draw {outcome.grade}."
    who = "You have" if reader in outcome.winners else listed(names[s] for s in outcome.winners)
    return f"The game is over. {who} won {outcome.grade}."
