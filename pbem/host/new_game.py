"""A new game's terms, and the invitations to it."""

import secrets
from collections.abc import Mapping

import msgspec
from msgspec import UNSET

from pbem.engine.canonical import canonical
from pbem.engine.prose import one_of
from pbem.engine.rules import AnyRules
from pbem.engine.scenario import HOST
from pbem.envelope.keys import Keys
from pbem.errors import Refusal
from pbem.host.invitations import invite
from pbem.host.store import HostStore
from pbem.record.chain import MOST_EXCHANGES, Chain
from pbem.record.entries import USUAL_BATTLE_DAYS, Party, Terms, check_name
from pbem.record.schedule import MissedTurn, Schedule
from pbem.record.signed import FORMAT, signed
from pbem.storage.folder import Folder
from pbem.text import is_mail_address

# No vowels, so that it spells nothing, and no characters that look alike.
_SUFFIX_CHARACTERS = "bcdfghjkmnpqrstvwxz23456789"
_MOST_DAYS = 365


class NewGame(msgspec.Struct, frozen=True):
    """What a game master asks for, as typed."""

    name: str
    players: Mapping[str, str]
    host_plays: str | None
    two_step: bool
    schedule: Schedule | None
    missed_turn: str | None
    forfeit_after: int | None
    claim_after: int | None
    holiday_days: int
    battle_days: int | None
    published: bool
    rated: bool
    operator_plays: tuple[str, ...]


def create_game(folder: Folder, rules: AnyRules, asked: NewGame) -> None:
    scenario, sides = rules.scenario, rules.scenario.side_ids
    addresses = {one_of(sides, side): mail_address(each) for side, each in asked.players.items()}
    game = f"{scenario.name}-{''.join(secrets.choice(_SUFFIX_CHARACTERS) for _ in range(4))}"
    keys = Keys.generate()
    terms = draw_up_terms(rules, asked, game, keys)
    with folder.create(keys) as (draft, db):
        store = HostStore(draft, db)
        store.add_entry(0, signed(terms, keys))
        for side in sides:
            store.add_side(side, addresses.get(side))
        for side in sides:
            invite(store, side)


def draw_up_terms(rules: AnyRules, asked: NewGame, game: str, keys: Keys) -> Terms:
    scenario, sides = rules.scenario, rules.scenario.side_ids
    _check_holidays_and_rating(rules, asked)
    partnerships = tuple(team for team in rules.partnerships() if len(team) > 1)
    return Terms(
        format=FORMAT,
        game=game,
        rules=scenario.rules,
        edition=rules.edition,
        scenario=msgspec.Raw(canonical(scenario)),
        two_step=asked.two_step,
        schedule=asked.schedule,
        missed_turn=_missed_turn(asked),
        forfeit_after=asked.forfeit_after,
        host_plays=one_of(sides, asked.host_plays) if asked.host_plays else None,
        host=Party(check_name(asked.name), keys.public, Chain(game, HOST).tip(keys.dice_secret)),
        partnerships=partnerships or UNSET,
        holiday_days=asked.holiday_days or UNSET,
        claim_after=asked.claim_after or UNSET,
        battle_days=_battle_days(rules, asked) or UNSET,
        published=asked.published or asked.rated or UNSET,
        rated=asked.rated or UNSET,
        operator_plays=tuple(one_of(sides, side) for side in asked.operator_plays) or UNSET,
    )


def mail_address(typed: str) -> str:
    if not is_mail_address(typed.strip()):
        raise Refusal(f"{typed!r} is not a mail address.", "Write it as name@example.org.")
    return typed.strip()


def _check_holidays_and_rating(rules: AnyRules, asked: NewGame) -> None:
    if not 0 <= asked.holiday_days <= _MOST_DAYS:
        raise Refusal(
            f"A player cannot have {asked.holiday_days} days of holiday.",
            f"Give from 0 to {_MOST_DAYS}.",
        )
    if asked.holiday_days and not asked.schedule:
        raise Refusal("Holidays put deadlines back, and this game has none.", "Give it a deadline.")
    if asked.rated and (asked.host_plays or asked.operator_plays):
        raise Refusal(
            "A game cannot be rated if a player could dig for its secrets.", "Leave it unrated."
        )
    if asked.rated and rules.stops_for_battles:
        raise Refusal(
            "A game with battles on the table cannot be rated: its loser could dispute one, and "
            "the ruling would take it off the ladder.",
            "Leave it unrated.",
        )


def _battle_days(rules: AnyRules, asked: NewGame) -> int:
    has_such_deadlines = rules.stops_for_battles and asked.schedule is not None
    if asked.battle_days is None:
        return USUAL_BATTLE_DAYS * rules.stops_for_battles
    if not (has_such_deadlines and 0 < asked.battle_days <= _MOST_DAYS):
        raise Refusal(
            f"A battle can have from 1 to {_MOST_DAYS} more days, in a game with a deadline "
            "whose battles are fought on the table.",
            "Change the days, or leave them out.",
        )
    return asked.battle_days


def _missed_turn(asked: NewGame) -> MissedTurn:
    must_wait = asked.two_step and asked.host_plays
    usual = MissedTurn.WAIT if must_wait else MissedTurn.STANDING_ORDERS
    policy = MissedTurn(one_of(MissedTurn, asked.missed_turn or usual, "policy"))
    for misses, what, it in (
        (asked.forfeit_after, "A side can forfeit", "forfeit"),
        (asked.claim_after, "A game can be claimed", "claim"),
    ):
        if misses is not None and (policy is MissedTurn.WAIT or not 0 < misses <= MOST_EXCHANGES):
            raise Refusal(
                f"{what} only after one miss or more, in a game that does not wait for it.",
                f"Choose another policy for missed turns, or leave out the {it}.",
            )
    return policy
