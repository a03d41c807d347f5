"""The log's entries in words, for the report and the forecast. No game stores these."""

from typing import assert_never

import msgspec

from pbem.engine.dice import Roll
from pbem.engine.prose import counted, listed, with_article
from pbem.games.solomons.model import signals as log
from pbem.games.solomons.model.events import Signal, Topic
from pbem.games.solomons.model.orders import TROOPS
from pbem.games.solomons.model.scenario import BASE_RULES, Base
from pbem.games.solomons.model.signals import Cause, Change, Snag

AnyLine = log.AnyEntry | Signal

_SNAGS = {
    Snag.IN_DEBT: ("SO-23", "stays in port until the balance is above zero"),
    Snag.RELEASE_AWAY: ("SO-43", "cannot be released away from its home port"),
    Snag.QUARRY_GONE: ("SO-F6", "gives up on {it}, which is no longer on the plot"),
    Snag.PARTNER_GONE: ("SO-17", "cannot join {it}, which is gone"),
    Snag.BOATS_APART: ("SO-F3", "cannot join {it}: submarines keep to forces of their own"),
    Snag.CARGO_AWAY: ("SO-G24", "can load cargo only in its home port"),
    Snag.OPEN_SEA: ("SO-L2", "cannot {it} in open sea"),
    Snag.REARM_AT_SEA: ("SO-41", "can rearm only in port"),
    Snag.PATCH_AT_SEA: ("SO-46", "can patch only in port"),
    Snag.NO_CARGO_SHIP: ("SO-53", "has no empty ship that can carry cargo"),
    Snag.AWAITS_TROOPS: ("SO-L1", "waits for more troops to be bought"),
    Snag.NO_TROOPS: ("SO-L1", "has no troops to load"),
    Snag.NO_ROOM: ("SO-L1", "has no room for troops, in any ship that can carry them"),
    Snag.NOTHING_TO_FERRY: ("SO-57", "finds no {it} at {place} that it has room to ferry"),
    Snag.OPPOSED: ("SO-L2", "cannot unload with enemy warships in the hex"),
    Snag.NO_BASE: ("SO-55", "keeps {it} aboard: we have no base at {place} that can take it"),
    Snag.NOTHING_TO_UNLOAD: ("", "has nothing to unload at {place}"),
    Snag.HOME_PORT: ("SO-L2", "cannot invade {place}, a home port"),
    Snag.NOT_HELD: ("SO-53", "keeps its cargo: we do not hold {place} outright"),
    Snag.CARGO_UNWANTED: ("SO-53", "keeps its cargo: no {it} on {place} can use it now"),
}


class LogLine(msgspec.Struct, frozen=True):
    topic: Topic
    text: str
    rule: str = ""
    roll: Roll | None = None


def worded(entry: AnyLine, reader: str) -> LogLine:
    match entry:
        case Signal():
            return LogLine(entry.topic, entry.text, entry.rule, entry.roll)
        case log.Arrived(_, force, place, is_back):
            return LogLine(
                Topic.ORDER, f"{force} {'is back at' if is_back else 'reaches'} {place}."
            )
        case log.FellBack():
            return LogLine(Topic.ORDER, f"{entry.force} {retreat(entry)}", "SO-B8")
        case log.Joined(_, force, other):
            return LogLine(Topic.ORDER, f"{force} joins {other}.", "SO-17")
        case log.Rearmed(_, force):
            return LogLine(Topic.ORDER, f"{force} has taken on ammunition.", "SO-41")
        case log.Patched(_, force):
            return LogLine(Topic.ORDER, f"{force} has patched its damaged ships.", "SO-46")
        case log.Loaded() | log.TroopsLanded() | log.CargoLanded() | log.SquadronLanded():
            does, rule = _handling(entry)
            return LogLine(Topic.ORDER, f"{entry.force} {does}.", rule)
        case log.Transferred(_, squadron, start, end):
            return LogLine(Topic.ORDER, f"{squadron} flies from {start} to {end}.", "SO-54")
        case log.Hitch() | log.PurchaseDropped() | log.TransferDropped() | log.TargetsDropped():
            return LogLine(Topic.HITCH, *_hitch(entry))
        case log.Bought() | log.Released():
            return LogLine(Topic.PURCHASE, *_dealing(entry))
        case log.Crossed() | log.Searched() | log.FoundNothing() | log.Supported():
            return _search(entry)
        case log.Recalled() | log.LoadSunk() | log.DeckLost() | log.Overrun():
            return _loss(entry)
        case log.LoadLost(_, ship, troops, cargo):
            return LogLine(Topic.LOSS, f"{ship} loses {load(troops, cargo)}.", "SO-H7")
        case log.Sighted(_, contact, kind, place, leaves_port):
            does = "sails from" if leaves_port else "is on the plot at"
            return LogLine(Topic.CONTACT, f"Enemy {kind} force {contact} {does} {place}.", "SO-14")
        case log.EnteredPort(_, contact, place):
            return LogLine(Topic.CONTACT, f"Enemy {contact} enters {place}.", "SO-14")
        case log.Merged(_, contact, into):
            return LogLine(Topic.CONTACT, f"Enemy {contact} merges with {into}.", "SO-F5")
        case log.IslandChanged() | log.Surrendered() | log.BaseFinished():
            return LogLine(Topic.ISLAND, *_island(entry, reader))
    assert_never(entry)


def retreat(entry: log.FellBack) -> str:
    then = f", and will return to {entry.returns_to}" * bool(entry.returns_to)
    return f"falls back to {entry.place}{then}."


def load(troops: int, cargo: int) -> str:
    return listed([counted(troops, "troop")] * bool(troops) + [f"{cargo} cargo"] * bool(cargo))


def because(reason: log.Reason) -> str:
    """What follows `Play stopped because`."""
    contact = f"enemy {reason.kind} force {reason.contact}"
    return {
        Cause.GAME_OVER: "the game is over",
        Cause.ASKED: "you asked to stop here",
        Cause.ENEMY_ASKED: "the enemy asked to stop here",
        Cause.FIGHT: f"of {with_article(reason.kind or 'fight')} at {reason.place}",
        Cause.LANDING: f"of a landing on {reason.place}",
        Cause.CAPTURE: f"of the capture of {reason.place}",
        Cause.FIGHTING_OVER: f"of the end of the fighting on {reason.place}",
        Cause.CONTACT_SAILED: f"{contact} appeared at sea",
        Cause.CONTACT_NEAR: f"{contact} came within {reason.within} hexes of {reason.place}",
    }[reason.cause]


def _handling(
    entry: log.Loaded | log.TroopsLanded | log.CargoLanded | log.SquadronLanded,
) -> tuple[str, str]:
    match entry:
        case log.Loaded(squadrons=squadrons) if squadrons:
            return f"embarks {listed(squadrons)}", "SO-56"
        case log.Loaded(troops=troops, cargo=cargo):
            return f"loads {load(troops, cargo)}", "SO-L1" if troops else "SO-53"
        case log.TroopsLanded(island=island, troops=troops):
            return f"lands {load(troops, 0)} on {island}", "SO-L2"
        case log.SquadronLanded(island=island, squadron=squadron):
            return f"puts {squadron} ashore at {island}", "SO-56"
        case log.CargoLanded(_, _, island, base, cargo, wanted, due):
            outlook = f"to be finished in turn {due}" if due else f"which wants {wanted} more"
            return f"lands {cargo} cargo for the {base} on {island}, {outlook}", BASE_RULES[base]


def _hitch(
    entry: log.Hitch | log.PurchaseDropped | log.TransferDropped | log.TargetsDropped,
) -> tuple[str, str]:
    match entry:
        case log.Hitch(_, force, snag, place, subject):
            (rule, does), is_for_a_base = _SNAGS[snag], snag is Snag.CARGO_UNWANTED
            it = subject or ("base" if is_for_a_base else "squadron")
            rule = BASE_RULES[Base(subject)] if is_for_a_base and subject else rule
            return f"{force} {does.format(it=it, place=place)}.", rule
        case log.PurchaseDropped(_, unit, purpose):
            return f"{unit} is off the shopping list: {purpose} can no longer take it.", "SO-13"
        case log.TransferDropped(_, squadron, end):
            return f"The transfer of {squadron} to {end} is off: one of them is gone.", "SO-54"
        case log.TargetsDropped(_, hunter, contacts, has_others):
            idle = " It now has no target." * (not has_others)
            gone = f"{listed(contacts)}, gone from the plot"
            return f"{hunter} no longer hunts {gone}.{idle}", "SO-F6"


def _dealing(entry: log.Bought | log.Released) -> tuple[str, str]:
    points = counted(entry.points, "point")
    if isinstance(entry, log.Released):
        sentences = [f"Released {listed(entry.units)} for {points}."]
        sentences += [
            f"{ship} can be bought back for turn {due}." for ship, due in entry.in_dockyard
        ]
        return " ".join(sentences), "SO-44" if entry.in_dockyard else "SO-43"
    orders = (
        listed(_quantity(lot) for lot in entry.lots if lot.purpose == to) + f" for {to}" * bool(to)
        for to in dict.fromkeys(lot.purpose for lot in entry.lots)
    )
    return f"Bought {'; '.join(orders)}: {points}.", "SO-13"


def _quantity(lot: log.Lot) -> str:
    if lot.unit == TROOPS:
        return load(lot.count, 0)
    return f"{lot.count} x " * (lot.count > 1) + lot.unit


def _search(entry: log.Crossed | log.Searched | log.FoundNothing | log.Supported) -> LogLine:
    match entry:
        case log.Crossed(_, force, contact, place, roll):
            outcome = f"{'gets' if roll.success else 'cannot get'} into position"
            text = f"{force} crosses enemy {contact} at {place} and {outcome}."
            return LogLine(Topic.SEARCH, text, "SO-34", roll)
        case log.Searched(_, contact, squadrons, roll):
            outcome = "finds it" if roll.success else "fails to find it"
            text = f"Our strike on enemy {contact} by {listed(squadrons)} {outcome}."
            return LogLine(Topic.SEARCH, text, "SO-26", roll)
        case log.FoundNothing(_, place, is_raid):
            text = f"Our strike finds nothing to attack at {place}."
            return LogLine(Topic.SEARCH, text, "SO-47" if is_raid else "SO-26")
        case log.Supported(_, island, squadrons):
            text = f"Our troops on {island} have the support of {listed(squadrons)}."
            return LogLine(Topic.SEARCH, text, "SO-L4")


def _loss(entry: log.Recalled | log.LoadSunk | log.DeckLost | log.Overrun) -> LogLine:
    match entry:
        case log.Recalled(_, force):
            text = f"{force} is recalled to port and its plan lapses, for fuel has put us in debt."
            return LogLine(Topic.LOSS, text, "SO-23")
        case log.LoadSunk(_, ship, troops, cargo):
            return LogLine(Topic.LOSS, f"{ship} sinks with {load(troops, cargo)}.", "SO-L2")
        case log.DeckLost(_, squadron, ship, refuge, roll):
            fate = (
                f"{'has nowhere to land' if roll and roll.success else 'is lost'} when {ship} sinks"
            )
            fate = f"gets away from {ship} to {refuge}" if refuge else fate
            return LogLine(Topic.LOSS, f"{squadron} {fate}.", "SO-B9" if roll else "SO-57", roll)
        case log.Overrun(_, island, squadrons):
            text = f"We lose {listed(squadrons)} on the ground at {island}."
            return LogLine(Topic.LOSS, text, "SO-G23")


def _island(
    entry: log.IslandChanged | log.Surrendered | log.BaseFinished, reader: str
) -> tuple[str, str]:
    side = entry.side if isinstance(entry, log.Surrendered) else entry.holder
    island, ours = entry.island, side == reader
    whose = "Our" if ours else "The enemy's"
    match entry:
        case log.BaseFinished(base=base):
            return f"{whose} {base} on {island} is finished.", BASE_RULES[base]
        case log.Surrendered(troops=troops):
            return f"{whose} position on {island} is overrun, with {load(troops, 0)}.", "SO-L6"
        case log.IslandChanged(change=Change.TAKEN):
            return f"{'We take' if ours else 'The enemy takes'} {island}.", "SO-L5"
        case log.IslandChanged(change=Change.HELD):
            who = "We hold" if ours else "The enemy holds" if side else "Neither side holds"
            return f"{who} {island}, and the fighting there is over.", "SO-L5"
    who = "The enemy lands" if ours else "We land" if side else "Both sides land"
    return f"{who} on {island}, which is now contested.", "SO-L5"
