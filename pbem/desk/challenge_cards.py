"""A challenge in words, for the members' room in the page and in a terminal."""

import msgspec

from pbem.engine.canonical import canonical
from pbem.engine.prose import capitalised, counted, listed
from pbem.record.challenges import ShownChallenge, ShownPlace, State
from pbem.record.schedule import spell_duration
from pbem.record.signed import digest


class Card(msgspec.Struct, frozen=True):
    code: str
    """Made from the terms, so that what is taken by it is what was read under it."""
    title: str
    who: str
    brief: str
    terms: list[str]
    choices: list[tuple[str | None, str]]
    """Each side that the member may take, and its name."""
    way_out: str | None
    """The word for leaving it, if the member can."""
    is_for_me: bool
    challenge: ShownChallenge


def card_of(challenge: ShownChallenge, me: str) -> Card:
    proposal, is_open = challenge.proposal, challenge.state is State.OPEN
    own = None if challenge.game else next((p for p in challenge.places if p.name == me), None)
    prefix = "Rematch: " if challenge.is_rematch else "Vacant seat: " if challenge.game else ""
    is_by_lot = not (challenge.game or (challenge.places and challenge.places[0].side))
    return Card(
        code=digest(canonical([challenge.id, proposal, challenge.game, is_by_lot]).decode())[:8],
        title=prefix + proposal.title,
        who=" ".join(filter(None, [*_who(challenge, me), challenge.remark])),
        brief=_brief(challenge),
        terms=proposal.in_words(),
        choices=[(side, proposal.side_name(side)) for side in challenge.sides],
        way_out=("Withdraw" if own.has_agreed else "Decline") if own and is_open else None,
        is_for_me=bool(own and is_open and not own.has_agreed),
        challenge=challenge,
    )


def _who(challenge: ShownChallenge, me: str) -> list[str]:
    def name(place: ShownPlace) -> str:
        return "you" if place.name == me and not challenge.game else place.name

    proposal, places = challenge.proposal, challenge.places
    agreed = [f"{name(p)} ({proposal.side_name(p.side)})" for p in places if p.has_agreed]
    if challenge.game:
        reached = f"is at exchange {challenge.exchange}" if challenge.exchange else "has not begun"
        side = listed(map(proposal.side_name, challenge.sides)) or "A side"
        return [
            f"{side} needs a player. The game {reached}{', with ' * bool(agreed)}{listed(agreed)}."
        ]
    awaited = [name(place) for place in places if not place.has_agreed]
    if open_places := len(proposal.sides) - len(places):
        awaited.append("anyone" if open_places == 1 else f"any {counted(open_places, 'member')}")
    if challenge.state is State.TAKEN:
        return [f"It is taken by {listed(agreed)}, and its game is being made."]
    said = f"from {listed(agreed)} to {listed(awaited)}."
    return [capitalised(said)]


def _brief(challenge: ShownChallenge) -> str:
    policy = challenge.proposal.policy
    schedule = policy.schedule
    pace = "No deadline" if schedule is None else f"Due {schedule}"
    if schedule and schedule.interval:
        pace = f"{spell_duration(schedule.interval)} a turn"
    return f"{pace} · {'rated' if policy.rated else 'published' if policy.published else 'private'}"
