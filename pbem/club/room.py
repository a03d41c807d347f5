"""The members' room, as one member may see it. It reads no game, so it costs little."""

import hashlib

import msgspec

from pbem.club.challenge_store import Challenge
from pbem.club.challenges import is_shown_to, objection_to, sides_open_to
from pbem.club.member_store import Member
from pbem.club.store import ClubStore
from pbem.record.challenges import Room, ShownChallenge, ShownMember, ShownPlace, State


def room_of(store: ClubStore, member: Member, after: str = "") -> Room:
    members, challenges, number = store.members.current(), store.challenges, member.number
    shown = [
        *challenges.of_member(number, State.TAKEN),
        *(each for each in challenges.in_state(State.OPEN) if is_shown_to(each, member)),
        *(each for each in challenges.of_member(number, State.ENDED) if each.ended_by != number),
    ]
    names = {each.number: each.name for each in members}
    room = Room(
        name=member.name,
        members=[ShownMember(each.id, each.name, each.is_operator) for each in members],
        challenges=[_shown(each, member, names) for each in shown],
        seats=challenges.ids_of_member(number, State.MADE),
    )
    # A count of changes would tell of the challenges that are hidden from this member.
    stamp = hashlib.sha256(msgspec.json.encode(room)).hexdigest()[:16]
    return Room(stamp) if stamp == after else msgspec.structs.replace(room, stamp=stamp)


def _shown(challenge: Challenge, member: Member, names: dict[int, str]) -> ShownChallenge:
    vacancy, sides = challenge.vacancy, sides_open_to(challenge, member)
    objection = objection_to(challenge, member) if sides else ""
    places = [
        ShownPlace(names.get(each.member, "A former member"), each.side, bool(each.consent))
        for each in challenge.places
    ]
    return ShownChallenge(
        id=challenge.id,
        state=challenge.state,
        proposal=challenge.proposal,
        places=[ShownPlace(n, side) for side, n in vacancy.players.items()] if vacancy else places,
        sides=[] if objection else sides,
        is_rematch=challenge.rematch_of is not None,
        game=challenge.game.name if vacancy and challenge.game else None,
        exchange=vacancy.exchange if vacancy else 0,
        remark=challenge.ending or objection,
    )
