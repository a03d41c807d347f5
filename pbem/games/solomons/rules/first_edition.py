"""A first-edition game stores its log in words. They are audited, so none may ever change."""

from collections.abc import Mapping

from msgspec import UNSET
from msgspec.structs import replace

from pbem.engine.dice import Dice
from pbem.engine.events import Journal
from pbem.engine.prose import counted, listed, with_article
from pbem.games.solomons.model import signals as log
from pbem.games.solomons.model.events import Fought, Sailed, Signal, SolomonsEvent, Stopped, Topic
from pbem.games.solomons.model.orders import TROOPS, SideOrders
from pbem.games.solomons.model.scenario import BASE_RULES, Base
from pbem.games.solomons.model.signals import Cause, Change, Snag
from pbem.games.solomons.model.state import State
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.rules import sequence

_SNAGS = {
    Snag.IN_DEBT: ("stays in port until the balance is above zero", "SO-23"),
    Snag.RELEASE_AWAY: ("cannot be released away from its home port", "SO-43"),
    Snag.QUARRY_GONE: ("gives up on {0}, which is no longer on the plot", "SO-F6"),
    Snag.PARTNER_GONE: ("cannot join {0}, which is gone", "SO-17"),
    Snag.BOATS_APART: ("cannot join {0}: submarines keep to forces of their own", "SO-F3"),
    Snag.CARGO_AWAY: ("can load cargo only in its home port", "SO-G24"),
    Snag.OPEN_SEA: ("cannot {0} in open sea", "SO-L2"),
    Snag.REARM_AT_SEA: ("can rearm only in port", "SO-41"),
    Snag.PATCH_AT_SEA: ("can patch only in port", "SO-46"),
    Snag.NO_CARGO_SHIP: ("has no empty ship that can carry cargo", "SO-53"),
    Snag.AWAITS_TROOPS: ("waits for more troops to be bought", "SO-L1"),
    Snag.NO_TROOPS: ("has no troops to load", "SO-L1"),
    Snag.NO_ROOM: ("has no room for troops", "SO-L1"),
    Snag.NOTHING_TO_FERRY: ("finds no {0} at {1} that it has room to ferry", "SO-57"),
    Snag.OPPOSED: ("cannot unload with enemy warships in the hex", "SO-L2"),
    Snag.NO_BASE: ("keeps {0} aboard: we have no base at {1} that can take it", "SO-55"),
    Snag.NOTHING_TO_UNLOAD: ("has nothing to unload", ""),
    Snag.HOME_PORT: ("cannot invade {1}, a home port", "SO-L2"),
    Snag.NOT_HELD: ("keeps its cargo: we do not hold {1} outright", "SO-53"),
    Snag.CARGO_UNWANTED: ("keeps its cargo: no {0} on {1} can use it now", "SO-53"),
}
_CHANGES = {
    # When we hold it, when the enemy does, when nobody does, and what follows.
    Change.CONTESTED: (
        ("The enemy lands", "We land", "Both sides land"),
        "on {}, which is now contested.",
    ),
    Change.TAKEN: (("We take", "The enemy takes", ""), "{}."),
    Change.HELD: (
        ("We hold", "The enemy holds", "Neither side holds"),
        "{}, and the fighting there is over.",
    ),
}
_CAUSES = {
    Cause.GAME_OVER: "the game is over",
    Cause.ASKED: "you asked to stop here",
    Cause.ENEMY_ASKED: "the enemy asked to stop here",
    Cause.FIGHT: "of {fight} at {0.place}",
    Cause.LANDING: "of a landing on {0.place}",
    Cause.CAPTURE: "of the capture of {0.place}",
    Cause.FIGHTING_OVER: "of the end of the fighting on {0.place}",
    Cause.CONTACT_SAILED: "enemy {0.kind} force {0.contact} appeared at sea",
    Cause.CONTACT_NEAR: "enemy {0.kind} force {0.contact} came within {0.within} hexes of "
    "{0.place}",
}


def resolve(
    theatre: Theatre,
    state: State,
    orders: Mapping[str, SideOrders],
    dice: Dice,
    journal: Journal[SolomonsEvent],
) -> None:
    typed: Journal[SolomonsEvent] = Journal()
    sequence.resolve(theatre, state, orders, dice, typed)
    for told in typed.told:
        journal.tell(told.audience, _as_stored(told.event, told.audience[0]))


def _as_stored(event: SolomonsEvent, reader: str) -> SolomonsEvent:
    match event:
        case Sailed():
            return replace(event, turns=UNSET)
        case Fought():
            blows = (replace(blow, modifiers=", ".join(blow.modifiers)) for blow in event.blows)
            return replace(event, blows=tuple(blows), forces=UNSET)
        case log.PlayStopped(first_turn, reason):
            fight = reason.kind and with_article(reason.kind)
            return Stopped(first_turn, _CAUSES[reason.cause].format(reason, fight=fight))
        case log.Crossed(turn, force, contact, place, roll):
            outcome = "gets into position" if roll.success else "cannot get into position"
            text = f"{force} crosses {contact} at {place} and {outcome}."
            return Signal(turn, Topic.SEARCH, text, "SO-34", roll=roll)
        case log.ForceEntry(turn, force):
            topic = {log.Hitch: Topic.HITCH, log.Recalled: Topic.LOSS}.get(type(event), Topic.ORDER)
            text, rule = _of_a_force(event)
            return Signal(turn, topic, f"{force} {text}.", rule, force)
        case log.Entry(turn):
            thrown = event.roll if isinstance(event, log.Searched | log.DeckLost) else None
            return Signal(turn, *_of_the_side(event, reader), roll=thrown)
    return event


def _of_a_force(entry: log.ForceEntry) -> tuple[str, str]:
    match entry:
        case log.Hitch(snag=snag, subject=subject, place=place):
            text, rule = _SNAGS[snag]
            if snag is Snag.CARGO_UNWANTED and subject:
                rule = BASE_RULES[Base(subject)]
            unnamed = "base" if snag is Snag.CARGO_UNWANTED else "squadron"
            return text.format(subject or unnamed, place), rule
        case log.Arrived():
            return f"{'is back at' if entry.is_back else 'reaches'} {entry.place}", ""
        case log.FellBack(place=place, returns_to=post):
            return f"falls back to {place}" + f", and will return to {post}" * bool(post), "SO-B8"
        case log.Joined():
            return f"joins {entry.other}", "SO-17"
        case log.Rearmed():
            return "has taken on ammunition", "SO-41"
        case log.Patched():
            return "has patched its damaged ships", "SO-46"
        case log.Loaded() if entry.squadrons:
            return f"embarks {listed(entry.squadrons)}", "SO-56"
        case log.Loaded() if entry.cargo:
            return f"loads {entry.cargo} cargo", "SO-53"
        case log.Loaded():
            return f"loads {counted(entry.troops, 'troop')}", "SO-L1"
        case log.TroopsLanded():
            return f"lands {counted(entry.troops, 'troop')} on {entry.island}", "SO-L2"
        case log.SquadronLanded():
            return f"puts {entry.squadron} ashore at {entry.island}", "SO-56"
        case log.CargoLanded(cargo=cargo, base=base, island=island):
            outlook = f"to be finished in turn {entry.finished_in}"
            if entry.finished_in is None:
                outlook = f"which wants {entry.still_wanted} more"
            return f"lands {cargo} cargo for the {base} on {island}, {outlook}", BASE_RULES[base]
    return "is recalled to port and its plan lapses, for fuel has put us in debt", "SO-23"


def _of_the_side(entry: log.Entry, reader: str) -> tuple[Topic, str, str]:
    match entry:
        case log.Bought(_, lots, points):
            return Topic.PURCHASE, f"Bought {_receipt(lots)}: {points} points.", "SO-13"
        case log.Released(_, units, points, waits):
            notes = "".join(f" {ship} can be bought back for turn {due}." for ship, due in waits)
            text = f"Released {listed(units)} for {points} points.{notes}"
            return Topic.PURCHASE, text, "SO-44" if notes else "SO-43"
        case log.PurchaseDropped(_, unit, purpose):
            text = f"{unit} is off the shopping list: {purpose} can no longer take it."
            return Topic.HITCH, text, "SO-13"
        case log.Transferred(_, squadron, start, end):
            return Topic.ORDER, f"{squadron} flies from {start} to {end}.", "SO-54"
        case log.TransferDropped(_, squadron, end):
            text = f"The transfer of {squadron} to {end} is off: one of them is gone."
            return Topic.HITCH, text, "SO-54"
        case log.TargetsDropped(_, hunter, contacts, has_others):
            text = f"{hunter} no longer hunts {listed(contacts)}, gone from the plot."
            return (
                Topic.HITCH,
                text + " Its `attack` list is now empty." * (not has_others),
                "SO-F6",
            )
        case log.Searched(_, contact, squadrons, roll):
            outcome = "finds it" if roll.success else "fails to find it"
            return Topic.SEARCH, f"A strike on {contact} by {listed(squadrons)} {outcome}.", "SO-26"
        case log.FoundNothing(_, place, is_raid):
            text = f"Our strike finds nothing to attack at {place}."
            return Topic.SEARCH, text, "SO-47" if is_raid else "SO-26"
        case log.Supported(_, island, squadrons):
            text = f"Our troops on {island} have the support of {listed(squadrons)}."
            return Topic.SEARCH, text, "SO-L4"
        case log.LoadSunk(_, ship, troops, cargo):
            load = [counted(troops, "troop")] * bool(troops) + [f"{cargo} cargo"] * bool(cargo)
            return Topic.LOSS, f"{ship} sinks with {listed(load)}.", "SO-L2"
        case log.DeckLost(_, squadron, ship, refuge) if refuge:
            return Topic.LOSS, f"{squadron} gets away from {ship} to {refuge}.", "SO-B9"
        case log.DeckLost(_, squadron, ship, _, die):
            fate = "has nowhere to land" if die and die.success else "is lost"
            return Topic.LOSS, f"{squadron} {fate} when {ship} sinks.", "SO-B9" if die else "SO-57"
        case log.Overrun(_, island, squadrons):
            return Topic.LOSS, f"We lose {listed(squadrons)} on the ground at {island}.", "SO-G23"
        case log.Sighted(_, contact, kind, place, leaves_port):
            does = "sails from" if leaves_port else "is on the plot at"
            return Topic.CONTACT, f"Enemy {kind} force {contact} {does} {place}.", "SO-14"
        case log.EnteredPort(_, contact, place):
            return Topic.CONTACT, f"{contact} enters {place}.", "SO-14"
        case log.Merged(_, contact, into):
            return Topic.CONTACT, f"{contact} merges with {into}.", "SO-F5"
        case log.IslandChanged(_, island, change, holder):
            (ours, theirs, nobodys), rest = _CHANGES[change]
            who = nobodys if holder is None else ours if holder == reader else theirs
            return Topic.ISLAND, f"{who} {rest.format(island)}", "SO-L5"
        case log.BaseFinished(_, island, base, holder):
            whose = "Our" if holder == reader else "The enemy's"
            return Topic.ISLAND, f"{whose} {base} on {island} is finished.", BASE_RULES[base]
    raise ValueError(f"The first edition has no words for {entry}")


def _receipt(lots: tuple[log.Lot, ...]) -> str:
    by_purpose: dict[str, list[str]] = {}
    for lot in lots:
        some = lot.unit if lot.count == 1 else f"{lot.count} x {lot.unit}"
        some = counted(lot.count, "troop") if lot.unit == TROOPS else some
        by_purpose.setdefault(lot.purpose, []).append(some)
    return "; ".join(listed(names) + f" for {to}" * bool(to) for to, names in by_purpose.items())
