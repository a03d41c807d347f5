"""Making the game of a challenge that was taken, and keeping each side for its member.

Nothing here waits for a game while it holds the club's store, since an answer holds its game
while it waits for the store.
"""

import msgspec

from pbem.club.challenge_store import Challenge
from pbem.club.club import Club
from pbem.club.games import Game
from pbem.club.member_store import Member
from pbem.host.host import Host
from pbem.host.invitations import invitation
from pbem.host.links import AnswerRefused
from pbem.host.store import HostStore
from pbem.record.challenges import PlayedGame, Seating, State
from pbem.record.club import KeptSeat, Visit
from pbem.record.notes import Note, noting_trouble
from pbem.storage.layout import HOST_FILE


def make_games(club: Club, notes: list[Note]) -> None:
    """Those that fail are tried again at the next round."""
    with club.making_games:
        with club.store() as store:
            taken = store.challenges.in_state(State.TAKEN)
        for challenge in taken:
            with noting_trouble(notes, f"challenge {challenge.id}"):
                _make_game(club, challenge)


def _make_game(club: Club, challenge: Challenge) -> None:
    """Its folder appears whole and has the challenge's name, so after a crash it is found again."""
    proposal = challenge.proposal
    folder = club.folder / f"{proposal.scenario}-{challenge.id[:10]}"
    if not (folder / HOST_FILE).is_file():
        Host.new(
            folder,
            proposal.scenario,
            options=proposal.options,
            name="The club",
            operator_plays=challenge.operator_plays,
            **msgspec.structs.asdict(proposal.policy),
        )
    with (game := Game(folder)).reading() as host:
        for place in challenge.places:
            place.token = host.side(place.side or "")["token"]
    challenge.game = PlayedGame(game.name, game.terms_digest)
    challenge.state, challenge.changed = State.MADE, club.now()
    with club.store() as store:
        store.challenges.save(challenge)
    club.play_on(folder)


def seating_for(club: Club, member: Member, id: str) -> Seating | None:
    with club.store() as store:
        challenge = store.challenges.get(id)
    place = challenge.place_of(member.number) if challenge else None
    if not (challenge and challenge.game and place and place.side and place.consent):
        return None
    if (game := club.games.find(challenge.game)) is None:
        return None
    with game.reading() as host:
        if host.side(place.side)["token"] != place.token:
            return None
        if answer := host.answer(place.side):
            kept = KeptSeat(host.entry(0), answer.document)
            return Seating(id, member.name, place.consent, kept=kept)
        return Seating(id, member.name, place.consent, invitation(host, place.side))


def check_newcomer(club: Club, host: HostStore, side: str, visit: Visit) -> None:
    """For an answer that has just been taken in, and is not yet committed."""
    digest, signature = host.entry(0).digest, visit.member_signature
    is_signed = (
        signature is not None
        and signature.keys.signing == visit.member
        and signature.is_for(digest, side, visit.keys)
    )
    token = host.side(side)["token"]
    with club.store() as store:
        member = store.members.who_had(visit.member)
        places = (place for each in store.challenges.of_game(digest) for place in each.places)
        kept_for = next((place.member for place in places if place.token == token), None)
    if kept_for and not (is_signed and member and member.number == kept_for and not member.is_out):
        raise AnswerRefused("This side is kept for a member.", "Ask the host for another link.")
    is_said = side in (*(host.terms.operator_plays or ()), host.terms.host_plays)
    if member and member.is_operator and not is_said:
        raise AnswerRefused(
            "You run the club, and this game's terms do not say that you play this side.",
            "Make a game that does, or post a challenge.",
        )
