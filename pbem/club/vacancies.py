"""Offering the members each side that is waiting for a player."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pbem.club.challenge_store import Challenge, Vacancy
from pbem.club.club import Club
from pbem.club.games import Game, OpenSide, Standing, standing_of
from pbem.club.member_store import Member
from pbem.club.store import ClubStore
from pbem.engine.prose import one_of
from pbem.errors import Refusal
from pbem.host.rulings import reinvite
from pbem.record.challenges import DAYS_TO_SIT_DOWN, PlayedGame, Policy, ProposedGame, State
from pbem.record.notes import Note, noting_trouble
from pbem.record.schedule import DAY


def list_vacancies(club: Club, games: list[Game], notes: list[Note]) -> None:
    """Bring the challenges up to date with all the games, which a command may have changed."""
    with club.listing_vacancies:
        with club.store() as store:
            in_play = store.challenges.games_in_play()
        offered: set[str] = set()
        for game in games:
            with noting_trouble(notes, game.path):
                standing = game.standing()
                if standing.open_sides:
                    offered |= _offer_sides(club, game)
                elif standing.is_over and game.terms_digest in in_play:
                    _note_as_played(club, game)
        with club.store() as store:
            for each in store.challenges.in_state(State.OPEN):
                if each.vacancy and each.id not in offered:
                    store.challenges.delete(each.id)


def _note_as_played(club: Club, game: Game) -> None:
    with club.store() as store:
        for each in store.challenges.of_game(game.terms_digest):
            if each.state is State.MADE:
                each.state = State.PLAYED
                store.challenges.save(each)


def _offer_sides(club: Club, game: Game) -> set[str]:
    """Returns the ids of the challenges that offer them."""
    _release_unclaimed(club, game)
    standing = game.standing()
    with club.store() as store:
        challenges = store.challenges.of_game(game.terms_digest)
        for each in challenges:
            _drop_void_places(store, each, standing)
        places = [place for each in challenges for place in each.places]
        is_usual = bool(standing.exchange) or any(not each.vacancy for each in challenges)
        sides = {
            side: waiting
            for side, waiting in standing.open_sides.items()
            if waiting.token not in (place.token for place in places)
            and _is_offered(store, game, side, waiting, is_usual=is_usual)
        }
    return {_offer(club, game, side, waiting) for side, waiting in sides.items()}


def _is_offered(
    store: ClubStore, game: Game, side: str, waiting: OpenSide, *, is_usual: bool
) -> bool:
    """An invitation that was mailed, or one to a game master's new game, is for one person."""
    said = store.challenges.is_offered(game.terms_digest, side, waiting.seating)
    return is_usual and not waiting.is_mailed if said is None else said


def _release_unclaimed(club: Club, game: Game) -> None:
    """Void the invitations of members who were put out, or whose devices never came for them."""
    too_old = club.now() - DAYS_TO_SIT_DOWN * DAY
    with club.store() as store:
        tokens = {
            place.token
            for each in store.challenges.of_game(game.terms_digest)
            for place in each.places
            if each.changed < too_old or store.members.numbered(place.member).is_out
        }
    if any(each.token in tokens for each in game.standing().open_sides.values()):
        with game.writing() as host:
            for side, waiting in standing_of(host).open_sides.items():
                if waiting.token in tokens:
                    reinvite(host, side)
        club.play_on(game.path)


def _drop_void_places(store: ClubStore, challenge: Challenge, standing: Standing) -> None:
    tokens = {side: each.token for side, each in standing.open_sides.items()}
    good = [p for p in challenge.places if tokens.get(p.side or "", p.token) == p.token]
    if good != challenge.places:
        challenge.places = good
        store.challenges.save(challenge)


def _offer(club: Club, game: Game, side: str, waiting: OpenSide) -> str:
    id = hashlib.sha256(f"vacancy {waiting.token}".encode()).hexdigest()[:16]
    with game.reading() as host:
        terms, scenario, exchange = host.terms, host.rules.scenario, host.open_exchange
        answers = {each: host.answer(each) for each in host.sides}
        players = {each: found.letter.party.name for each, found in answers.items() if found}
        keys = [seat.member for seat in host.links.seats()]
    operator_plays = tuple(terms.operator_plays or ())
    proposal = ProposedGame.of(scenario, Policy.of(terms), admits_operator=bool(operator_plays))
    with club.store() as store:
        others = store.challenges.of_game(game.terms_digest)
        barred = {place.member for each in others for place in each.places}
        barred |= {member.number for member in map(store.members.who_had, keys) if member}
        vacancy = Vacancy(side, waiting.token, exchange, players, sorted(barred))
        found = store.challenges.get(id)
        if found is None or (found.state is State.OPEN and found.vacancy != vacancy):
            challenge = Challenge(id, proposal, [], club.now(), vacancy=vacancy)
            challenge.game = PlayedGame(game.name, game.terms_digest)
            challenge.operator_plays = operator_plays
            store.challenges.save(challenge)
    return id


def is_still_open_to(club: Club, challenge: Challenge, member: Member) -> bool:
    """A vacant seat, as its game stands now and not as it was last listed."""
    game = club.games.find(challenge.game) if challenge.game else None
    if not (game and challenge.vacancy):
        return False
    tokens = [each.token for each in game.standing().open_sides.values()]
    keys = [box.seat.member for box in game.letterboxes().values()]
    return challenge.vacancy.token in tokens and member.key not in keys


def set_offered(club: Club, folder: Path, typed: str, *, is_offered: bool) -> str:
    """The game master's word on a side that is waiting. It holds until the side has a player."""
    game = Game(folder)
    with game.reading() as host:
        side = one_of(host.sides, typed)
        waiting = standing_of(host).open_sides.get(side)
    if waiting is None:
        raise Refusal(f"{side} is not waiting for a player.", "Replace its player first.")
    with club.store() as store:
        store.challenges.set_offered(game.terms_digest, side, waiting.seating, is_offered)
        challenges = store.challenges.of_game(game.terms_digest)
        for each in challenges:
            if each.state is State.OPEN and each.vacancy and each.vacancy.side == side:
                store.challenges.delete(each.id)
    if is_offered:
        return f"{side} is offered to the members."
    if any(place.token == waiting.token for each in challenges for place in each.places):
        with game.writing() as host:
            if side in standing_of(host).open_sides:
                reinvite(host, side)
    return f"{side} is not offered to the members. Give its link to the player whom you choose."


@contextmanager
def keeping_next_seat(folder: Path, typed: str) -> Iterator[None]:
    """Around a replacement, so that the side is not on offer even for a moment."""
    game, club = Game(folder), Club(folder.absolute().parent)
    with game.reading() as host:
        side = one_of(host.sides, typed)
        vacancy = (game.terms_digest, side, host.side(side)["seating"] + 1)
    with club.store() as store:
        store.challenges.set_offered(*vacancy, False)
    try:
        yield
    except Refusal:
        with club.store() as store:
            store.challenges.set_offered(*vacancy, None)
        raise


def holders(club: Club, folder: Path) -> dict[str, str | None]:
    """For the console: the member for whom each side is kept, or None if it is on offer."""
    game = next((each for each in club.games.search() if each.path == folder), None)
    if game is None:
        return {}
    tokens = {each.token: side for side, each in game.standing().open_sides.items()}
    found: dict[str, str | None] = {}
    with club.store() as store:
        for each in store.challenges.of_game(game.terms_digest):
            if each.state is State.OPEN and each.vacancy and each.vacancy.token in tokens:
                found[each.vacancy.side] = None
            for place in (place for place in each.places if place.token in tokens):
                found[tokens[place.token or ""]] = store.members.numbered(place.member).name
    return found
