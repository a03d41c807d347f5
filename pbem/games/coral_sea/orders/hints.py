"""What a player is told who types an order that the form does not have there."""

from pbem.games.coral_sea.rules.view import Known

FOR_A_SIDE = {"radio deception": "only the blind game has `radio deception`. Remove it."}
FOR_A_FORCE = {
    **dict.fromkeys(
        ("join", "merge", "escort"),
        "to join another force in the same place, list the ships under that force's `ships:`.",
    ),
    "search": "aircraft look over all that is in their range with no order (CS-6). Remove it.",
}
FOR_A_BOMBER = dict.fromkeys(
    ("sail", "move", "fly", "base"), "land aircraft never change their base. Remove that order."
)
FOR_A_FIGHTER = FOR_A_BOMBER | dict.fromkeys(
    ("strike", "attack", "target", "search", "prefer", "escort"),
    "a land fighter only defends, and takes no order but `intercept`. Remove this one.",
)

_NO_INTERCEPTION = {"intercept": "nothing intercepts in the blind game (CS-72). Remove that order."}
FOR_A_BLIND_SIDE = {
    order: f"the blind game has no `{order}`. Remove it."
    for order in ("night action", "sailing order", "repair")
}
FOR_A_BLIND_FORCE = FOR_A_FORCE | _NO_INTERCEPTION
FOR_A_BLIND_BOMBER = FOR_A_BOMBER | _NO_INTERCEPTION


def contacts_gone(known: Known) -> dict[str, str]:
    in_sight = {contact.name for contact in known.contacts}
    return {
        each.contact: f"{each.contact} is not in sight now, so it cannot be a target (CS-13). "
        f"It was last seen at {each.area}: you can name an area."
        for each in known.sightings
        if each.contact not in in_sight
    }
