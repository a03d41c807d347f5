"""The declaration of the campaign's orders."""

from typing import Any

from msgspec.structs import replace

from pbem.engine.orders.fields import (
    Action,
    Field,
    Flag,
    Formation,
    Groups,
    Number,
    Phrases,
    Ranking,
    Section,
    Units,
    untyped,
)
from pbem.games.solomons.model.orders import (
    AIR_TARGETS,
    BY_HAND,
    SHIP_TARGETS,
    BattleOrder,
    ForceOrders,
    Stance,
    Tactics,
)
from pbem.games.solomons.model.state import Force
from pbem.games.solomons.model.theatre import Theatre
from pbem.games.solomons.orders import vocabulary
from pbem.games.solomons.orders.shop import offers
from pbem.games.solomons.orders.wording import roster, squadron_list, station
from pbem.games.solomons.rules.formation import GRID
from pbem.games.solomons.rules.view import Known

_USUAL = ForceOrders()
_MOST_OF_AN_ITEM = 200
_MOST_KEPT = 200
"""The form raises this limit to the side's points, if it has more."""
_MOST_FORCES = 30
_LONGEST_RANGE = 4
_HOW_TO_ORDER = (
    "Form a force, buy ships for it, and give it a plan, such as `load troops`, `sail to` an "
    "island, `unload` and `come home`. Turns are then played until there is news (SO-F6)."
)


class FormMaker:
    def __init__(self, theatre: Theatre, known: Known) -> None:
        self.theatre, self.known, self.own = theatre, known, known.own
        self.catalogue = theatre.catalogue[known.side]
        self.ships = tuple(ship.name for ship in known.own.ships)
        self.squadrons = tuple(squadron.name for squadron in known.own.squadrons)
        self.forces = tuple(force.name for force in known.own.forces)
        contacts = [contact.name for contact in known.contacts]
        aircraft = [name for name, card in self.catalogue.items() if card.flies]
        self.steps = vocabulary.steps(theatre, contacts, self.forces, (*aircraft, *self.squadrons))
        self.targets = vocabulary.targets(theatre, contacts)
        named = (name for name, card in self.catalogue.items() if card.is_named)
        self.placeable = tuple(dict.fromkeys((*self.ships, *named)))

    def form(self) -> Section:
        own, islands = self.own, self.known.islands
        held = [name for name in self.theatre.sites if islands[name].holder == own.side]
        return Section(
            {
                **self._running_on(),
                **self._by_hand(),
                **self._logistics(held),
                "forces": Groups(
                    {force.name: self._force(force) for force in own.forces},
                    self._force(None),
                    noun="force",
                    most=max(_MOST_FORCES, len(own.forces)),
                    note="for a new force, add `NAME:` with `plan: [...]` indented under it",
                ),
                "bases": Section(
                    {name: self._base(name) for name in held if islands[name].bases},
                    noun="base",
                    listed=any(each.base in islands for each in own.squadrons),
                ),
            },
            help=_HOW_TO_ORDER,
        )

    def _running_on(self) -> dict[str, Field]:
        scenario, turn = self.theatre.scenario, self.known.turn
        last, asked = max(turn, scenario.turn_limit), self.own.sleep_until or 0
        return {
            "sleep until": Number(
                turn,
                last,
                default=min(last, turn + scenario.defaults.sleep - 1),
                standing=asked if turn <= asked <= last else None,
                rule="SO-F7",
                help="The last turn to be played before you give new orders."
                + " It stands if play stops sooner." * (self.theatre.edition > 1),
                note="the last turn to play; the enemy can tell that you asked to stop",
            ),
            "wake if": Phrases(
                vocabulary.wake_ups(self.theatre),
                noun="type of force",
                fillers=("wake", "me", "if", "a", "an", "enemy", "comes"),
                standing=untyped(self.own.wake_if),
                rule="SO-F8",
                help="Stop sooner, when one of these becomes true.",
                note="TYPE force sails | TYPE force within N [of PLACE]",
            ),
        }

    def _by_hand(self) -> dict[str, Field]:
        if not self.theatre.has_table:
            return {}
        from pbem.games.solomons.orders.by_hand import by_hand_field

        return {BY_HAND: by_hand_field(self.known)}

    def _logistics(self, held: list[str]) -> dict[str, Field]:
        own, theatre = self.own, self.theatre
        carriers = [ship.name for ship in own.ships if theatre.card(ship).squadrons]
        return {
            "buy": Phrases(
                vocabulary.purchases(offers(theatre, self.known), (*self.forces, *carriers, *held)),
                noun="unit",
                severable=True,
                most_of_each=_MOST_OF_AN_ITEM,
                standing=untyped(own.shopping),
                rule="SO-F6",
                help="The shopping list, bought from the top as points allow. A force at home "
                "waits for all that the list holds for it.",
                note="in order, as points allow: 4 Transport for Convoy, 20 troops, ...",
            ),
            "keep": Number(
                0,
                max(_MOST_KEPT, own.keep, own.points),
                unit="points",
                default=theatre.scenario.defaults.keep,
                standing=own.keep,
                rule="SO-22",
                help="Points that the shopping list leaves alone.",
                note="points that the list leaves for fuel",
            ),
            "release": Units(
                (*self.ships, *self.squadrons),
                listed=bool(self.ships or self.squadrons),
                rule="SO-43",
                help="Ships and squadrons in the home port to pay off now.",
                note="ships and squadrons in the home port, for their refund",
            ),
            "transfer": Phrases(
                vocabulary.transfers(self.squadrons, (*theatre.sites, *carriers)),
                noun="squadron",
                standing=untyped(own.transfers),
                listed=bool(self.squadrons),
                rule="SO-54",
                help="Squadrons to change their base.",
                note="SQUADRON to ISLAND or CARRIER",
            ),
        }

    def _base(self, name: str) -> Section:
        squadrons = self.own.based_at(name)
        fields = self._tactics(self.own.bases.get(name, Tactics()), attacks=True, flies=True)
        note = squadron_list(squadrons)
        return Section(fields, note=note, listed=bool(squadrons) or name in self.own.bases)

    def _force(self, force: Force | None) -> Section:
        orders = force.orders if force else _USUAL
        flies = bool(force and self.own.aboard(force))
        dives = bool(force and self.theatre.is_submarine(force))
        fields: dict[str, Field] = {
            "ships": Units(
                self.ships,
                noun="ship",
                standing=[s.name for s in force.ships] if force else None,
                rule="SO-17",
                help="Its ships, all in one hex. A ship put here leaves its old force.",
            ),
            "plan": Phrases(
                self.steps,
                hints=vocabulary.OTHER_WORDS_FOR_STEPS,
                standing=untyped(orders.plan),
                rule="SO-F6",
                help="What it does, step by step, for as many turns as that takes.",
                note="sail to PLACE, load troops, unload, intercept CONTACT, come home, ...",
            ),
            "speed": replace(
                vocabulary.knots(self.theatre),
                default=_USUAL.speed,
                standing=orders.speed,
                rule="SO-19",
                help="For steps that name none. The slowest ship sets the limit.",
            ),
            **self._battle_orders(orders, dives=dives),
            **self._tactics(orders, attacks=flies or dives, flies=flies),
        }
        if force is None:
            return Section(fields)
        note = f"{roster(self.theatre, force.ships)}. {station(self.theatre, self.known, force)}"
        return Section(fields, note=note)

    def _battle_orders(self, orders: ForceOrders, *, dives: bool) -> dict[str, Field]:
        return {
            "battle": Action(
                {
                    Stance.CLOSE.value: None,
                    Stance.HOLD.value: Number(0, _LONGEST_RANGE),
                    Stance.WITHDRAW.value: None,
                },
                default=_stance(_USUAL.battle),
                standing=_stance(orders.battle),
                listed=not dives or orders.battle != _USUAL.battle,
                rule="SO-B7",
                help="How its warships move in a battle. A submarine told to withdraw ends a fight "
                "as soon as it may.",
            ),
            "break off": Number(
                1,
                100,
                unit="percent",
                **_kept(orders, "break_off", shown=not dives),
                rule="SO-B7",
                help="It withdraws on losing this share of the hull that it brought.",
            ),
            "torpedo range": Number(
                0,
                _LONGEST_RANGE - 1,
                **_kept(orders, "torpedo_range", shown=dives),
                rule="SO-40",
                help="The longest range at which it spends a torpedo attack.",
            ),
            "night flying": Flag(
                **_kept(orders, "night_flying"),
                rule="SO-B6",
                help="Whether its squadrons fly in a surface battle at night.",
            ),
            "formation": Formation(
                self.placeable,
                GRID,
                GRID,
                self.theatre.scenario.battle.ships_a_sector,
                standing={name: list(cell) for name, cell in orders.formation.items()},
                listed=bool(orders.formation),
                rule="SO-B7",
                help="Where its ships steam, the top row leading. Two may share a cell.",
                note="`.` is an empty cell, and `A + B` share one",
            ),
        }

    def _tactics(self, orders: Tactics, *, attacks: bool, flies: bool) -> dict[str, Field]:
        return {
            "attack": Phrases(
                self.targets,
                noun="target",
                standing=untyped(orders.attack),
                listed=attacks or orders.attack != _USUAL.attack,
                rule="SO-24",
                help="What its aircraft strike or its submarines ambush, first choice first.",
                note="TYPE force, CONTACT, ISLAND or troops, each [within N]; first choice first",
            ),
            "cover": Number(
                0,
                9,
                **_kept(orders, "cover", shown=flies),
                rule="SO-30",
                help="Fighter squadrons kept overhead. The rest escort its strikes.",
                note="fighter squadrons kept overhead",
            ),
            "search together": Flag(
                **_kept(orders, "search_together"),
                rule="SO-26",
                help="Whether a strike flies in formation, on one search die.",
            ),
            "targets": Ranking(
                tuple(SHIP_TARGETS),
                noun="ship type",
                **_ranked(orders.targets),
                rule="SO-B7",
                help="What it shoots at first. Otherwise carriers, auxiliaries, then the largest.",
            ),
            "antiair": Ranking(
                tuple(AIR_TARGETS),
                noun="aircraft type",
                **_ranked(orders.antiair),
                rule="SO-B5",
                help="The types that its guns and fighters take in rotation. Otherwise bombers.",
            ),
            "press attacks": Flag(
                **_kept(orders, "press_attacks"),
                rule="SO-29",
                help="Whether aborted bombers use Press the Attack or Determined Attack.",
            ),
            "strafe": Flag(
                **_kept(orders, "strafe"),
                rule="SO-B5",
                help="Whether fighters that go with a strike attack ships instead of escorting.",
            ),
        }


def _kept(orders: Tactics, name: str, *, shown: bool = False) -> dict[str, Any]:
    """A standing order that stays off the form while it has its usual value."""
    usual, now = getattr(_USUAL, name), getattr(orders, name)
    return {"default": usual, "standing": now, "listed": shown or now != usual}


def _ranked(standing: tuple[str, ...]) -> dict[str, Any]:
    return {"standing": standing, "listed": bool(standing)}


def _stance(order: BattleOrder) -> dict[str, Any]:
    return {"do": order.do.value, "with": order.range}
