"""The names under which the enemy tracks surface forces at sea (SO-14, SO-F5)."""

from collections.abc import Sequence

from msgspec.structs import replace

from pbem.games.solomons.model.orders import FORCE_TYPES, TROOPS, Phrase, Verb
from pbem.games.solomons.model.signals import EnteredPort, Merged, Sighted, TargetsDropped
from pbem.games.solomons.model.state import Command, Force
from pbem.games.solomons.rules.plans import Plot
from pbem.games.solomons.rules.turn import Turn


def name_contacts(turn: Turn, command: Command, plots: Sequence[Plot]) -> None:
    """Name new contacts in order of hex, type and a random draw, to reveal nothing (SO-F5)."""
    theatre, words = turn.theatre, turn.scenario.navies[command.side].contacts
    fresh = [
        plot.force
        for plot in plots
        if plot.command is command
        and not (plot.force.contact or theatre.is_submarine(plot.force))
        and (plot.path or not turn.in_port(command, plot.force))
    ]
    if len(fresh) > 1:
        lots = {
            force.name: turn.dice.roll("lot", command.side, force.ships[0].name, sides=1000).total
            for force in fresh
        }
        fresh.sort(key=lambda force: (force.hex, theatre.top_kind(force), lots[force.name]))
    for force in fresh:
        lap, index = divmod(command.contacts_named, len(words))
        force.contact = f"{words[index]} {lap + 1}" if lap else words[index]
        command.contacts_named += 1
        kind, place = theatre.top_kind(force), theatre.place_name(force.hex)
        sighted = Sighted(turn.number, force.contact, kind, place, turn.in_port(command, force))
        turn.log(turn.enemy(command), sighted)


def lose_contacts(turn: Turn, command: Command) -> None:
    in_port = [force for force in command.forces if force.contact and turn.in_port(command, force)]
    for force in sorted(in_port, key=lambda force: force.contact):
        port = turn.theatre.place_name(force.hex)
        turn.log(turn.enemy(command), EnteredPort(turn.number, force.contact, port))
        force.contact = ""


def hand_down_names(turn: Turn, command: Command, old: Sequence[Force]) -> None:
    """After regrouping, a name stays with ships of the type under which it was announced."""
    theatre = turn.theatre
    heirs: dict[str, list[Force]] = {}
    for force in old:
        if force.contact and force.ships:
            top = theatre.top_kind(force)
            leaders = (ship.name for ship in force.ships if theatre.card(ship).kind is top)
            by_name = {part.name: part for part in map(command.force_with, leaders) if part}
            if force.name in by_name:
                by_name[force.name].contact = force.contact
            elif by_name:
                heirs[force.contact] = list(by_name.values())
    for contact, parts in sorted(heirs.items()):
        # By lot, so that it tells nothing of which part has which ships.
        heir, _ = turn.dice.pick(parts, "heir", command.side, contact)
        if heir.contact:
            turn.mergers.append((command, contact, heir.contact))
        else:
            heir.contact = contact


def announce_mergers(turn: Turn) -> None:
    """Orders that named a contact pass to the one that it has joined."""
    for command, old, _ in sorted(turn.mergers, key=lambda merger: merger[1]):
        enemy, new = turn.enemy(command), old
        successors = {gone: into for owner, gone, into in turn.mergers if owner is command}
        while new in successors:
            # Taken out, since an amendment can make a contact its own successor.
            new = successors.pop(new)
        turn.log(enemy, Merged(turn.number, old, new))
        for name, tactics in enemy.bases.items():
            enemy.bases[name] = replace(tactics, attack=_renamed(tactics.attack, old, new))
        for force in enemy.forces:
            force.orders = replace(
                force.orders,
                attack=_renamed(force.orders.attack, old, new),
                plan=_renamed(force.orders.plan, old, new),
            )
    turn.mergers.clear()


def _renamed(phrases: Sequence[Phrase], old: str, new: str) -> tuple[Phrase, ...]:
    def renamed(phrase: Phrase) -> Phrase:
        if phrase.do in (Verb.INTERCEPT, Verb.SHADOW) and phrase.name == old:
            return replace(phrase, value=new)
        return replace(phrase, do=new) if phrase.do == old else phrase

    return tuple(map(renamed, phrases))


def drop_lost_targets(turn: Turn, command: Command) -> None:
    targets = {each.name for each in turn.theatre.contacts(turn.enemy(command))}
    targets |= {*FORCE_TYPES, TROOPS, *turn.theatre.sites}

    def remaining(name: str, attack: Sequence[Phrase]) -> tuple[Phrase, ...]:
        left = tuple(each for each in attack if each.do in targets)
        if lost := tuple(dict.fromkeys(each.do for each in attack if each not in left)):
            turn.log(command, TargetsDropped(turn.number, name, lost, has_others=bool(left)))
        return left

    for name, tactics in sorted(command.bases.items()):
        command.bases[name] = replace(tactics, attack=remaining(name, tactics.attack))
    for force in command.forces:
        force.orders = replace(force.orders, attack=remaining(force.name, force.orders.attack))
