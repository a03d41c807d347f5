"""Whether a member has already agreed to a game, so that their device may join it unasked.

The club hands back the member's own signed request, so any of their devices can check it.
"""

import time
from collections.abc import Iterable

import msgspec
from msgspec import UNSET

from pbem import catalog
from pbem.engine.canonical import canonical
from pbem.errors import Refusal
from pbem.record.challenges import (
    DAYS_OPEN,
    DAYS_TO_SIT_DOWN,
    Consent,
    Posting,
    ProposedGame,
    Taking,
)
from pbem.record.entries import Terms
from pbem.record.letters import Invitation
from pbem.record.schedule import DAY
from pbem.seat.membership import Membership, member_keys

_GOOD_FOR = (DAYS_OPEN + DAYS_TO_SIT_DOWN + 1) * DAY


def doubt_about(
    membership: Membership, consent: Consent, invitation: Invitation, terms: Terms
) -> str | None:
    """Why the player must read this invitation for themselves, if they must."""
    asked = _own_request(consent, (*membership.secrets(), *membership.replaced_secrets()))
    if asked is None:
        return "This device cannot tell that you asked for it."
    if consent.request.digest in membership.settled():
        return "The challenge has given you a game already."
    if time.time() - asked.time > _GOOD_FOR:
        return "You asked for it too long ago."
    vacant_in = asked.game if isinstance(asked, Taking) else None
    if vacant_in != terms.game and (vacant_in or invitation.revision):
        return "It is not the game that you asked for."
    if asked.side not in (None, invitation.recipient):
        return "It is not the side that you asked for."
    if not _has_scenario(terms, asked.proposal):
        return "Its scenario or rules are not those that this copy of pbem has."
    if not _has_policy(terms, asked.proposal):
        return "Its terms are not those of the challenge."
    return None


def _own_request(consent: Consent, secrets: Iterable[bytes]) -> Posting | Taking | None:
    try:
        asked = (Posting if consent.route == Posting.route else Taking).check(consent.request)
    except Refusal:
        return None
    return asked if any(member_keys(each).public == asked.keys for each in secrets) else None


def _has_scenario(terms: Terms, proposal: ProposedGame) -> bool:
    if proposal.scenario not in catalog.scenario_names():
        return False
    try:
        rules = catalog.load_scenario(proposal.scenario, proposal.options)
    except Refusal:
        return False
    scenario, teams = rules.scenario, tuple(t for t in rules.partnerships() if len(t) > 1)
    return (
        (scenario.title, scenario.sides) == (proposal.title, proposal.sides)
        and (terms.rules, terms.edition) == (scenario.rules, rules.edition)
        and bytes(terms.scenario) == canonical(scenario)
        and (terms.partnerships or ()) == teams
    )


def _has_policy(terms: Terms, proposal: ProposedGame) -> bool:
    """The whole terms are compared, so that one which the challenge never named cannot slip in."""
    own = ("game", "host", "rules", "edition", "scenario", "partnerships")
    expected = msgspec.structs.replace(
        proposal.policy.as_terms(),
        **{name: getattr(terms, name) for name in own},
        operator_plays=terms.operator_plays if proposal.admits_operator else UNSET,
    )
    return canonical(expected) == canonical(terms)
