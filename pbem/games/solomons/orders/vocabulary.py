"""The phrases in which plans, targets, purchases, transfers and wake-ups are written."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from pbem.engine.orders.fields import Choice, Field, Flag, Name, Number, Place, Wording
from pbem.games.solomons.model.orders import FORCE_TYPES, TROOPS, Verb
from pbem.games.solomons.model.scenario import Base
from pbem.games.solomons.model.theatre import FULL_SPEED, Theatre
from pbem.games.solomons.orders.shop import Offer

_HEXES = Number(1, 40, unit="hexes")
_MOST_TROOPS = 500

OTHER_WORDS_FOR_STEPS = {
    word: hint
    for words, hint in (
        ("land disembark invade deliver", "To put troops or cargo ashore, write `unload`."),
        ("retreat withdraw retire rtb", "To go back, write `come home`, or `sail to` a place."),
        ("repair refit", "Write `patch` for temporary repairs in port (SO-46)."),
        ("reload resupply refuel", "Write `rearm` for ammunition. Fuel is paid as it sails."),
        ("bombard shell support", "Ships support troops by lying offshore (SO-L4). Write `wait`."),
        ("escort follow merge", "To sail with one of your own forces, write `join` and its name."),
        ("attack engage hunt chase", "To go for an enemy force, write `intercept` and its name."),
    )
    for word in words.split()
}


def knots(theatre: Theatre) -> Number:
    a_hex = theatre.scenario.economy.knots_a_hex
    return Number(a_hex, a_hex * FULL_SPEED, unit="knots", step=a_hex)


def steps(
    theatre: Theatre, contacts: Iterable[str], forces: Iterable[str], aircraft: Iterable[str]
) -> dict[str, Wording]:
    place, limit = Place(tuple(theatre.places)), theatre.scenario.turn_limit
    quarry = Name((*contacts, *FORCE_TYPES), noun="contact")
    pace: dict[str, Field] = {"at": knots(theatre)}
    timed = {**pace, "by night": Flag()}
    needs_value = ("with",)
    wordings = {
        Verb.SAIL: Wording(
            None,
            {"to": place, **timed},
            ("to",),
            rule="SO-F6",
            help="Take the shortest way round land to a place or hex. `by night` holds the start "
            "so as to arrive at nightfall.",
            synonyms=("go", "move", "return", "steam"),
        ),
        Verb.HOME: Wording(
            None,
            timed,
            rule="SO-F6",
            help="Sail to the home port.",
            synonyms=("go home", "return home", "sail home"),
        ),
        Verb.PATROL: Wording(
            place,
            {"and": place, **pace},
            ("with", "and"),
            rule="SO-F6",
            help="Sail to and fro between two places until told otherwise.",
        ),
        Verb.INTERCEPT: Wording(
            quarry,
            {"within": _HEXES, **pace},
            needs_value,
            rule="SO-F6",
            help="Steer to meet a contact, or the nearest of a type such as `any force`, and go on "
            "to the next step after the fight. Lie in wait while none is near enough.",
        ),
        Verb.SHADOW: Wording(
            quarry,
            {"within": _HEXES, **pace},
            needs_value,
            rule="SO-F6",
            help="Follow at that distance, or at 3 hexes, for as long as it is on the plot.",
        ),
        Verb.JOIN: Wording(
            Name(tuple(forces), noun="force"),
            pace,
            needs_value,
            rule="SO-17",
            help="Sail to one of our forces and merge into it.",
        ),
        Verb.WAIT: Wording(
            Number(1, 1000, unit="turns"), rule="SO-F6", help="Lie still for so many turns, or one."
        ),
        Verb.WAIT_UNTIL: Wording(
            Number(1, limit),
            required=needs_value,
            rule="SO-F6",
            help="Lie still, and take the next step in that turn.",
        ),
        Verb.LOAD_CARGO: Wording(
            rule="SO-53", help="In the home port, fill every empty Vital Cargo ship. It is free."
        ),
        Verb.LOAD_TROOPS: Wording(
            Number(1, _MOST_TROOPS),
            rule="SO-L1",
            help="Take aboard so many of the troops ashore, or all that fit. Outside a port it "
            "takes a turn.",
        ),
        Verb.EMBARK: Wording(
            Name(tuple(aircraft), noun="aircraft"),
            rule="SO-56",
            help="Spend a turn craning aboard a squadron, a type, or all that fit, to be ferried.",
        ),
        Verb.UNLOAD: Wording(
            Number(1, _MOST_TROOPS, unit="troops"),
            {"for": Choice(tuple(map(str, Base)), "base")},
            rule="SO-L2",
            help="Land so many troops, or all, then cargo and ferried squadrons. Cargo goes to the "
            "base named, or else to the airstrip, airfield or seaplane base, in that order.",
        ),
        Verb.REARM: Wording(rule="SO-41", help="Stay in port until ammunition is restored."),
        Verb.PATCH: Wording(rule="SO-46", help="Stay in port for temporary repairs."),
        Verb.RELEASE: Wording(
            rule="SO-43", help="In the home port, pay off the whole force for its refund."
        ),
        Verb.REPEAT: Wording(rule="SO-F6", help="As the last step: do the plan over and over."),
    }
    return {verb.value: wording for verb, wording in wordings.items()}


def targets(theatre: Theatre, contacts: Iterable[str]) -> dict[str, Wording]:
    def near(label: str, rule: str, meaning: str) -> Wording:
        return Wording(None, {"within": _HEXES}, label=label, rule=rule, help=meaning)

    by_type = near("TYPE force", "SO-15", "The nearest contact announced as that type, or `any`.")
    return {
        **_force_types(by_type),
        **dict.fromkeys(contacts, near("CONTACT", "SO-25", "That contact.")),
        **dict.fromkeys(
            theatre.sites, near("ISLAND", "SO-47", "Raid its parked aircraft and ships at anchor.")
        ),
        TROOPS: near("", "SO-L4", "Support our troops in the nearest land battle."),
    }


def purchases(offers: Mapping[str, Offer], recipients: Iterable[str]) -> dict[str, Wording]:
    wording = Wording(
        None,
        {"for": Name(tuple(recipients))},
        label="N UNIT",
        rule="SO-13",
        help="A ship by name, or so many of a type or of `troops`. It may be for a force, and an "
        "aircraft also for a carrier or for a base to fly on to.",
    )
    return {name: replace(wording, ware=ware, note=note) for name, (ware, note) in offers.items()}


def transfers(squadrons: Iterable[str], bases: Iterable[str]) -> dict[str, Wording]:
    wording = Wording(
        None,
        {"to": Name(tuple(bases), noun="base")},
        ("to",),
        label="SQUADRON",
        rule="SO-54",
        help="Fly to an island or carrier, in the first day turn with the range and the room.",
    )
    return dict.fromkeys(squadrons, wording)


def wake_ups(theatre: Theatre) -> dict[str, Wording]:
    wording = Wording(
        None,
        {"sails": Flag(), "within": _HEXES, "of": Place(tuple(theatre.places))},
        label="TYPE force",
        rule="SO-F8",
        help="An enemy force of that type, or `any`, puts to sea or comes so near a place. With no "
        "place: so near one of our surface forces at sea.",
    )
    return _force_types(wording)


def _force_types(wording: Wording) -> dict[str, Wording]:
    """`carrier` will do for `carrier force`, and `any` for `any force`."""
    return {name: replace(wording, synonyms=(name.removesuffix(" force"),)) for name in FORCE_TYPES}
