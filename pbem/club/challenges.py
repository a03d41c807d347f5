"""Posting, taking and withdrawing challenges. Times are seconds since 1970."""

import secrets

import msgspec

from pbem import catalog
from pbem.club.challenge_store import Challenge, Place
from pbem.club.member_store import Member
from pbem.club.store import ClubStore
from pbem.engine.prose import listed, one_of
from pbem.envelope.keys import Keys
from pbem.errors import Refusal
from pbem.host.new_game import NewGame, draw_up_terms
from pbem.record.challenges import DAYS_OPEN, Consent, Policy, Posting, ProposedGame, State, Taking
from pbem.record.schedule import DAY, HOUR

MOST_OPEN = 10
MOST_OPEN_IN_ALL = 300
MOST_GAMES = 50
DAYS_SHOWN_ONCE_ENDED = 3

GONE = "That challenge is no longer open.", "Look at the room again."


def check_proposal(proposal: ProposedGame) -> None:
    """A game must be sure to be made before anyone is told that it will be."""
    # Any other name would be taken for a file.
    if proposal.scenario not in catalog.scenario_names():
        raise Refusal("The club has no such scenario.", "Choose another.")
    policy, rules = proposal.policy, catalog.load_scenario(proposal.scenario, proposal.options)
    if proposal != ProposedGame.of(
        rules.scenario, policy, admits_operator=proposal.admits_operator
    ):
        raise Refusal("The club has another version of that scenario.", "Use the club's own page.")
    if policy.rated and not policy.schedule:
        raise Refusal("A rated game needs a deadline, or its loser could stall.", "Give it one.")
    if policy.rated and (proposal.admits_operator or not policy.published):
        raise Refusal(
            "A rated game is published, and whoever runs the club cannot play in it.",
            "Leave it unrated.",
        )
    if policy.schedule and 0 < policy.schedule.interval < HOUR:
        raise Refusal("That deadline is too short.", "Give an hour or more.")
    asked = NewGame("The club", {}, None, operator_plays=(), **msgspec.structs.asdict(policy))
    if Policy.of(draw_up_terms(rules, asked, "trial", Keys.generate())) != policy:
        raise Refusal("The club would make that game on other terms.", "Use the club's own page.")


def post(store: ClubStore, member: Member, asked: Posting, consent: Consent, now: int) -> None:
    members = {each.name: each for each in store.members.current()}
    named = [members[one_of(members, name, "member")].number for name in asked.to]
    if len({member.number, *named}) <= len(named) or len(named) >= len(asked.proposal.sides):
        raise Refusal("Those members cannot all be your opponents.", "Name each other player once.")
    if asked.side not in (None, *asked.proposal.side_ids):
        raise Refusal("The scenario has no such side.", "Choose another.")
    others = [Place(number, is_named=True) for number in named]
    _put_up(store, asked, [Place(member.number, asked.side, consent), *others], now)


def post_rematch(
    store: ClubStore,
    member: Member,
    asked: Posting,
    consent: Consent,
    new_sides: dict[str, str | None],
    now: int,
) -> None:
    """`new_sides` gives each side of the rematch the member key of its player, if there is one."""
    players = {side: store.members.who_had(key or "") for side, key in new_sides.items()}
    numbers = {each.number: side for side, each in players.items() if each and not each.is_out}
    if asked.side is None or numbers.get(member.number) != asked.side:
        raise Refusal("You are not the member who played that side.", "Post a challenge instead.")
    if len(numbers) < len(new_sides):
        raise Refusal("Not all of that game's players are members.", "Post a challenge instead.")
    crossing = store.challenges.rematch_of(asked.rematch_of.terms if asked.rematch_of else "")
    if crossing is None:
        others = [
            Place(n, side, is_named=True) for n, side in numbers.items() if side != asked.side
        ]
        _put_up(store, asked, [Place(member.number, asked.side, consent), *others], now)
    elif crossing.state is State.PLAYED:
        raise Refusal("That game has had its rematch.", "Ask for one of that game instead.")
    elif crossing.state is State.OPEN and sides_open_to(crossing, member):
        _sit_down(store, crossing, member, asked, consent, now)


def _put_up(store: ClubStore, asked: Posting, places: list[Place], now: int) -> None:
    poster, *named = (store.members.numbered(place.member) for place in places)
    for each in (poster, *named):
        if each.is_operator and not asked.proposal.admits_operator:
            raise Refusal(
                f"{each.name} runs the club, so their games must say so, and cannot be rated.",
                "Post an unrated challenge.",
            )
    _check_room_for_a_game(store, poster)
    posted = [each for each in store.challenges.in_state(State.OPEN) if each.places]
    if sum(each.places[0].member == poster.number for each in posted) >= MOST_OPEN:
        raise Refusal(f"You have {MOST_OPEN} challenges open.", "Withdraw one first.")
    if len(posted) >= MOST_OPEN_IN_ALL:
        raise Refusal(f"The club has {MOST_OPEN_IN_ALL} challenges open.", "Take one of those.")
    rematch_of = asked.rematch_of.terms if asked.rematch_of else None
    store.challenges.save(
        Challenge(secrets.token_hex(8), asked.proposal, places, now, rematch_of=rematch_of)
    )
    what = f"{'a rematch of ' if rematch_of else ''}{asked.proposal.title}"
    for each in named:
        text = f"{poster.name} challenges you to {what}. {' '.join(asked.proposal.in_words())}"
        store.members.tell(each.number, f"You are challenged to {what}", text, now)


def is_shown_to(challenge: Challenge, member: Member) -> bool:
    if challenge.vacancy and not challenge.places:
        return member.number not in challenge.vacancy.barred
    return len(challenge.places) < challenge.size or bool(challenge.place_of(member.number))


def objection_to(challenge: Challenge, member: Member) -> str:
    """Why a member who is shown an open challenge cannot take it, if they cannot."""
    vacancy, is_allowed = challenge.vacancy, challenge.proposal.admits_operator
    if vacancy:
        is_allowed = vacancy.side in challenge.operator_plays
    if member.is_operator and not is_allowed:
        return "You run the club, and its terms do not provide for that."
    return ""


def sides_open_to(challenge: Challenge, member: Member) -> list[str | None]:
    """None stands for one by lot."""
    own = challenge.place_of(member.number)
    if challenge.state is not State.OPEN or (own and own.consent):
        return []
    if challenge.vacancy:
        return [challenge.vacancy.side]
    if own and own.side:
        return [own.side]
    held = {place.side for place in challenge.places}
    free: list[str | None] = [side for side in challenge.proposal.side_ids if side not in held]
    return free if challenge.places[0].side else [None]


def take(store: ClubStore, member: Member, asked: Taking, consent: Consent, now: int) -> None:
    challenge = store.challenges.get(asked.challenge)
    if not (challenge and is_shown_to(challenge, member) and sides_open_to(challenge, member)):
        raise Refusal(*GONE)
    game = challenge.game
    if asked.game != (game.name if game else None):
        raise Refusal(*GONE)
    if game and any(each.place_of(member.number) for each in store.challenges.of_game(game.terms)):
        raise Refusal("You have a side in that game already.", "Leave this one to another member.")
    _sit_down(store, challenge, member, asked, consent, now)


def _sit_down(
    store: ClubStore,
    challenge: Challenge,
    member: Member,
    asked: Posting | Taking,
    consent: Consent,
    now: int,
) -> None:
    if objection := objection_to(challenge, member):
        raise Refusal(f"You cannot take that. {objection}", "Post an unrated challenge instead.")
    if asked.proposal != challenge.proposal:
        raise Refusal("Those are not the challenge's terms.", "Read them in the members' room.")
    if asked.side not in sides_open_to(challenge, member):
        raise Refusal("That side is not free.", "Look at the room again.")
    _check_room_for_a_game(store, member)
    if (place := challenge.place_of(member.number)) is None:
        challenge.places.append(place := Place(member.number))
    place.side, place.consent = asked.side, consent
    if challenge.vacancy:
        place.token, challenge.state, challenge.changed = challenge.vacancy.token, State.MADE, now
    elif sum(each.consent is not None for each in challenge.places) == challenge.size:
        _close(store, challenge, member, now)
    store.challenges.save(challenge)


def _close(store: ClubStore, challenge: Challenge, last: Member, now: int) -> None:
    """The lot is stored before the game is made, so that a crash cannot draw it again."""
    places, proposal = challenge.places, challenge.proposal
    free = [side for side in proposal.side_ids if side not in {place.side for place in places}]
    secrets.SystemRandom().shuffle(free)
    players = {place.member: store.members.numbered(place.member) for place in places}
    for place in places:
        place.side = place.side or free.pop()
        if players[place.member].is_operator:
            challenge.operator_plays += (place.side,)
    challenge.state, challenge.changed = State.TAKEN, now
    for place in (each for each in places if each.member != last.number):
        others = listed(each.name for number, each in players.items() if number != place.member)
        text = (
            f"You play {proposal.side_name(place.side)} in {proposal.title}, with {others}. "
            "The game begins once you have all looked in at the club."
        )
        store.members.tell(place.member, f"The challenge is taken: {proposal.title}", text, now)


def _check_room_for_a_game(store: ClubStore, member: Member) -> None:
    if len(store.challenges.ids_of_member(member.number, State.MADE)) >= MOST_GAMES:
        raise Refusal(f"You have {MOST_GAMES} games in play.", "Finish one first.")


def withdraw(store: ClubStore, member: Member, id: str, now: int) -> None:
    challenge = store.challenges.get(id)
    if not (challenge and challenge.place_of(member.number)):
        raise Refusal(*GONE)
    if challenge.state is State.OPEN:
        _leave(store, challenge, member, now)
    elif challenge.state is not State.ENDED:
        raise Refusal("It is too late: that challenge was taken.", "You can resign the game.")


def leave_all(
    store: ClubStore, member: Member, now: int, *, unless_it_admits_operator: bool = False
) -> None:
    for challenge in store.challenges.of_member(member.number, State.OPEN):
        if not (unless_it_admits_operator and challenge.proposal.admits_operator):
            _leave(store, challenge, member, now)


def _leave(store: ClubStore, challenge: Challenge, member: Member, now: int) -> None:
    """It ends without its poster or anyone whom it names. Any other place is open again."""
    own = next(place for place in challenge.places if place.member == member.number)
    if own is challenge.places[0] or own.is_named:
        verb = "withdrew" if own.consent else "declined"
        challenge.state, challenge.changed = State.ENDED, now
        challenge.ending, challenge.ended_by = f"{member.name} {verb}.", member.number
    else:
        challenge.places.remove(own)
    store.challenges.save(challenge)


def end_lapsed(store: ClubStore, now: int) -> None:
    for each in store.challenges.in_state(State.OPEN):
        if not each.vacancy and now - each.changed > DAYS_OPEN * DAY:
            each.state, each.changed = State.ENDED, now
            each.ending = f"It lapsed after {DAYS_OPEN} days."
            store.challenges.save(each)
    for each in store.challenges.in_state(State.ENDED):
        if now - each.changed > DAYS_SHOWN_ONCE_ENDED * DAY:
            store.challenges.delete(each.id)
