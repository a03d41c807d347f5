"""Changes that neither a stop nor its sheets may show (SO-H1 to SO-H6). Each stages a battle."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from pbem.engine.orders.fields import Orders
from pbem.engine.rules import Twin
from pbem.engine.tabletop.battles import Situation, Stop
from pbem.games.solomons.model.cards import Kind
from pbem.games.solomons.model.orders import BattleKind, ForceOrders, Wish
from pbem.games.solomons.model.scenario import ENEMY, SIDES
from pbem.games.solomons.model.state import Command, Force, Ship, Squadron, State
from pbem.games.solomons.model.theatre import Theatre

_EVERY_BATTLE = tuple(map(Wish, BattleKind))
_PLENTY = 1000


@dataclass(frozen=True)
class SheetSecrets:
    theatre: Theatre

    def twins(self) -> list[Twin[State]]:
        surface, strike, ambush = self._surface_action, self._air_strike, self._ambush
        return [
            Twin("the interrupted orders, dice and enemy sheet differ", self._behind_the_stop),
            self._twin("ships in a battle have other names and stocks", surface, self._stocks),
            self._twin("the enemy wants other battles besides", surface, self._wants_fewer),
            self._twin("the enemy alone would fight by hand", self._unwanted, self._wants_none),
            self._twin("a strike flies from another deck", strike, self._other_deck),
            self._twin("a hidden boat lies beside the one that fires", ambush, self._hidden_boat),
        ]

    def _twin(
        self,
        name: str,
        arrange: Callable[[Command, Command], None],
        change: Callable[[Command, Random], None],
    ) -> Twin[State]:
        def stage(state: State, side: str, rng: Random) -> dict[str, Orders]:
            state.stop = UNSET
            state.turn = next(filter(self.theatre.clock.is_day, range(1, _PLENTY)), 1)
            for command in state.commands.values():
                command.forces, command.squadrons, command.bases = [], [], {}
                command.shopping, command.transfers = [], []
                command.points, command.by_hand = _PLENTY, _EVERY_BATTLE
            arrange(state.commands[side], state.commands[ENEMY[side]])
            return {each: {"sleep until": state.turn} for each in SIDES}

        def behind_the_back_of(state: State, side: str, rng: Random) -> bool:
            change(state.commands[ENEMY[side]], rng)
            return True

        return Twin(name, behind_the_back_of, quiet=True, stage=stage)

    def _put(self, command: Command, *kinds: Kind, away: int = 0) -> Force:
        """Off the island that both sides want."""
        theatre, ships = self.theatre, list[Ship]()
        for kind in kinds:
            name, card = next(
                (name, card)
                for name, card in theatre.catalogue[command.side].items()
                if card.kind is kind and name not in [ship.name for ship in ships]
            )
            ships.append(Ship(name if card.is_named else f"{name} {len(ships) + 1}", card.name))
        place = theatre.places[theatre.scenario.victory.prize].step(0, away)
        force = Force("Staged", place, ships, ForceOrders())
        force.contact = "" if theatre.is_submarine(force) else "Seen"
        command.forces.append(force)
        return force

    def _surface_action(self, own: Command, enemy: Command) -> None:
        self._put(own, Kind.CRUISER)
        self._put(enemy, Kind.CRUISER, Kind.DESTROYER, Kind.AUXILIARY, Kind.AUXILIARY)

    def _unwanted(self, own: Command, enemy: Command) -> None:
        self._surface_action(own, enemy)
        own.by_hand = ()

    def _air_strike(self, own: Command, enemy: Command) -> None:
        self._put(own, Kind.CRUISER)
        deck = self._put(enemy, Kind.CARRIER, Kind.CARRIER, away=1).ships[0]
        cards = self.theatre.catalogue[enemy.side].values()
        card = next(each for each in cards if each.kind is Kind.DIVE_BOMBER)
        enemy.squadrons.append(Squadron(f"{card.name} 1", card.name, deck.name))

    def _ambush(self, own: Command, enemy: Command) -> None:
        """With no destroyer to detect a boat."""
        self._put(own, Kind.AUXILIARY, Kind.AUXILIARY)
        self._put(enemy, Kind.SUBMARINE)

    def _behind_the_stop(self, state: State, side: str, rng: Random) -> bool:
        if not isinstance(stop := state.stop, Stop):
            return False
        stop.orders[ENEMY[side]], stop.throws = {"keep": rng.randrange(_PLENTY)}, ()
        for battle in stop.battles:
            battle.situations[ENEMY[side]] = Situation(())
        return True

    def _stocks(self, enemy: Command, rng: Random) -> None:
        (force,), bought = enemy.forces, rng.randrange(1, _PLENTY)
        force.name = f"Unit {bought}"
        for number, ship in enumerate(force.ships, bought):
            card = self.theatre.card(ship)
            ship.name = ship.name if card.is_named else f"{card.name} {number}"
            ship.gun_actions, ship.patched = rng.randint(1, 9), True
            ship.torpedo_attacks, ship.troops = self.theatre.torpedoes_left(ship), card.troop_room
        force.ships[-1].troops, force.ships[-1].cargo = 0, 1

    def _wants_fewer(self, enemy: Command, rng: Random) -> None:
        enemy.by_hand = (Wish(BattleKind.SURFACE, 1),)

    def _wants_none(self, enemy: Command, rng: Random) -> None:
        enemy.by_hand = ()

    def _other_deck(self, enemy: Command, rng: Random) -> None:
        enemy.squadrons = [replace(enemy.squadrons[0], base=enemy.forces[0].ships[-1].name)]

    def _hidden_boat(self, enemy: Command, rng: Random) -> None:
        """It has nothing to fire."""
        boat = enemy.forces[0].ships[0]
        spent = self.theatre.torpedoes_left(boat)
        enemy.forces[0].ships.append(Ship(f"{boat.card} 2", boat.card, torpedo_attacks=spent))
