"""The computer's Axis: it hunts the links that carry most and are guarded least."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import ceil

from pbem.engine.orders.fields import Orders
from pbem.games.atlantic.computer import fighters
from pbem.games.atlantic.computer.player import ComputerPlayer
from pbem.games.atlantic.computer.routes import traffic_round
from pbem.games.atlantic.computer.styles import AxisStyle
from pbem.games.atlantic.model.orders import STAY
from pbem.games.atlantic.model.state import Navy, Unit
from pbem.games.atlantic.model.terms import DIE, PILOT, Arm, Impulse, Kind, Power
from pbem.games.atlantic.rules import production
from pbem.games.atlantic.rules.patrol_lines import fix_number
from pbem.games.atlantic.rules.politics import open_declarations
from pbem.games.atlantic.rules.standing_orders import NOW, declaration_key

_CHANCE_OF_WAR_WITH_AMERICA = 0.3
_CHANCE_OF_A_BOMBER = 0.5
_BOMBER = "ocean bomber"
_TURNS_FOR_A_SUBMARINE = 5
_LOSSES_BORNE_UNDER_AIRCRAFT = 25
_LOWEST_BOX_FOR_A_CRUISE = 2
_TURNS_OF_A_CRUISE = 3
_FIX_NUMBER_FEARED = 3


class AxisPlayer(ComputerPlayer[AxisStyle]):
    def orders(self) -> Orders:
        self.routed = self.trade.stakes()
        self.stakes = {
            area: stake for area, stake in self.routed.items() if self.trade.is_exposed(area)
        }
        self.guard = self.known.enemy_guard(self.theatre)
        self.stakes_now = self._stakes_now()
        self.hunters: Counter[str] = Counter()
        orders: Orders = {}
        for navy in self.known.own:
            declarations = self._declarations(navy)
            is_active = navy.power in self.known.situation.at_war or bool(declarations)
            if is_active:
                self._send_submarines(navy)
                self._send_raiders(navy)
                self._send_aircraft(navy)
            else:
                for name in navy.orders.forces:
                    del self.forces[name]
            orders[navy.power.value] = declarations | {
                "actions": self._actions(navy),
                "build": self.build(self._wishes(navy)),
                "lend": self._loan(navy),
                **(self.fine_print() if self.style.thorough else {}),
            }
        return orders | {"forces": self.forces}

    def _stakes_now(self) -> Mapping[str, int]:
        """For what strikes in this turn, when the convoys will shun any line that is located."""
        if not (self.style.foresight and (lines := self._lines_located())):
            return self.stakes
        traffic = traffic_round(lines, self.trade, self.known.enemies, self.rng)
        return {a: points for a, points in traffic.items() if points > self.trade.immune(a)}

    def _lines_located(self) -> Mapping[str, int]:
        """In the fog, those that well may be."""
        theatre, known = self.theatre, self.known
        if not theatre.forms_lines(Arm.SUBMARINES):
            return {}
        boats = (boat for navy in known.navies for boat in self.units(navy, Arm.SUBMARINES))
        lines = Counter(boat.place for boat in boats if boat.at_sea)
        if known.sees_all:
            return (known.fixes or {}) if theatre.fog else lines
        return {
            area: size
            for area, size in lines.items()
            if fix_number(theatre.scenario, self.turn - 1, size) >= _FIX_NUMBER_FEARED
        }

    def _declarations(self, navy: Navy) -> Orders:
        """Italy has little to wait for. America is worth attacking once it is all but at war."""
        scenario, declared = self.theatre.scenario, {}
        for each in open_declarations(scenario, self.known.situation):
            chance = self.style.italy_joins
            if each.against is Power.USA:
                is_time = self.turn >= scenario.us_entry.armed_merchantmen
                chance = _CHANCE_OF_WAR_WITH_AMERICA * is_time
            is_due = navy.orders.policy.declare.get(each.against) == self.turn
            if each.by is navy.power and (is_due or self.rng.random() < chance):
                declared[declaration_key(self.theatre, each)] = NOW
        return declared

    def _actions(self, navy: Navy) -> list[str]:
        """A Naval action when ships sail too. Now and then a late sortie, which is hard to mend."""
        sheet = self.theatre.scenario.powers[navy.power]
        if not sheet.naval_a_year:
            return []
        if self._may_sortie(navy):
            return [Impulse.NAVAL.value, Impulse.COMBINED.value]
        is_late = self.rng.random() < self.style.late_sorties
        return [Impulse.IDLE.value, Impulse.COMBINED.value] if is_late else []

    def _may_sortie(self, navy: Navy) -> bool:
        """Cruises start in spring and autumn, so that the year's Naval actions go furthest."""
        scenario, ships = self.theatre.scenario, self.units(navy, Arm.SHIPS)
        allowed = scenario.powers[navy.power].naval_a_year
        if self.style.squadron:
            ships = [ship for ship in ships if not ship.at_sea]
            allowed = min(allowed, ceil(scenario.season(self.turn) / _TURNS_OF_A_CRUISE))
        return bool(ships) and navy.naval_actions < allowed

    def _prospects(self, units: Sequence[Unit], stakes: Mapping[str, int]) -> dict[str, float]:
        attack = sum(self.theatre.rating(unit.name).attack for unit in units)
        oil = self.theatre.scenario.american_oil.count * (Power.USA in self.known.situation.at_war)
        prospects = {}
        for area, stake in stakes.items():
            boxes = [self.box(unit, area) for unit in units]
            if None not in boxes:
                chance = (min(box or 0 for box in boxes) + 0.5) / DIE
                prize = min(stake, 8) + 1.0 + oil * (area in self.trade.american)
                safety = attack / (attack + self.style.caution * self.guard[area])
                crowd = 1 + self.hunters[area] / self.style.packs_share
                prospects[area] = chance * prize * safety / crowd
        return prospects

    def _send_submarines(self, navy: Navy) -> None:
        """Each boat starts one search a turn, so a pack of three can search in every round."""
        havens: dict[str, list[Unit]] = defaultdict(list)
        for boat in self.units(navy, Arm.SUBMARINES):
            havens[boat.place].append(boat)
        if self.theatre.forms_lines(Arm.SUBMARINES):
            self._form_lines(navy, havens)
        else:
            self._rove(navy, havens)

    def _rove(self, navy: Navy, havens: dict[str, list[Unit]]) -> None:
        for boats in havens.values():
            packs = max(1, len(boats) // self.style.pack)
            for number in range(packs):
                pack = boats[number * len(boats) // packs : (number + 1) * len(boats) // packs]
                area = self.pick(self._prospects(pack, self.stakes))
                self.hunters[area or ""] += len(pack)
                may_stay = self.style.roving or not pack[0].at_sea
                stays = may_stay and self.rng.random() < self.style.staying
                name = self.label(navy, "Pack", area)
                doctrine = self._doctrine(pack, area) if area else {}
                if navy.power is Power.ITALY:
                    doctrine["from_round"] = self.style.italian_sortie
                self.form_force(name, pack, patrol=area, then=STAY if stays else None, **doctrine)

    def _form_lines(self, navy: Navy, havens: dict[str, list[Unit]]) -> None:
        """Boats at sea fight where they lie. Those in port go to lay next turn's lines."""
        fresh = []
        for place, boats in havens.items():
            if place in self.theatre.ports:
                fresh += boats
            else:
                name, doctrine = self.label(navy, "Line", place), self._doctrine(boats, place)
                self.form_force(name, boats, patrol=place, then=STAY, **doctrine)
        packs = len(fresh) // self.style.pack or bool(fresh)
        if self.style.longest_line:
            packs = ceil(len(fresh) / self.style.longest_line)
        for number in range(packs):
            pack = fresh[number * len(fresh) // packs : (number + 1) * len(fresh) // packs]
            area = self.pick(self._prospects(pack, self.stakes))
            self.hunters[area or ""] += len(pack)
            then = STAY if self.rng.random() < self.style.lines and self.turns_left else None
            doctrine = self._doctrine(pack, area) if area else {}
            if navy.power is Power.ITALY and not then:
                doctrine["from_round"] = self.style.italian_sortie
            name = self.label(navy, "Pack" if then else "Raid", area)
            self.form_force(name, pack, patrol=area, then=then, **doctrine)

    def _doctrine(self, pack: Sequence[Unit], area: str) -> Orders:
        """Go for a carrier, dodge a strong escort, and do not linger under aircraft."""
        classes = self.theatre.classes
        kinds = [classes[u.unit_class].kind for u in self.known.enemy_stations if u.place == area]
        attack = sum(self.theatre.rating(boat.name).attack for boat in pack)
        doctrine: Orders = {}
        if Kind.CARRIER in kinds:
            doctrine["surprise"] = ["avoid", "type", "target", "attack"]
            doctrine["aim_at"] = ["carriers"]
        elif self.guard[area] > attack:
            doctrine["surprise"] = ["avoid", "type", "defence", "attack"]
        if Kind.NAVAL_BOMBER in kinds:
            doctrine["withdraw_at"] = _LOSSES_BORNE_UNDER_AIRCRAFT
        style = self.style
        doctrine |= {"commit": style.commit, "asw_limit": style.asw_limit}
        if style.surprise:
            doctrine["surprise"] = list(style.surprise)
        if style.withdraw_at:
            doctrine["withdraw_at"] = style.withdraw_at
        return doctrine

    def _send_raiders(self, navy: Navy) -> None:
        # Armour takes the hits, and guns come before any plane that happens to be there.
        doctrine = {"combat": ["surface"], "losses": ["battleships"]}
        if self.style.squadron:
            self._cruise(navy, self.style.squadron, doctrine)
        elif ships := self.units(navy, Arm.SHIPS):
            area = (
                self.pick(self._prospects(ships, self.stakes_now))
                if self._may_sortie(navy)
                else None
            )
            self.form_force(self.label(navy, "Raiders"), ships, patrol=area, **doctrine)

    def _cruise(self, navy: Navy, size: int, doctrine: Orders) -> None:
        """A ship that stays at sea attacks again with no naval move, from a box lower."""
        fresh = []
        for ship in self.units(navy, Arm.SHIPS):
            if ship.box is None:
                fresh.append(ship)
            else:
                name = self.label(navy, "Raiders", ship.place)
                then = STAY if ship.box > _LOWEST_BOX_FOR_A_CRUISE else None
                self.form_force(name, [ship], patrol=ship.place, then=then, **doctrine)
        squadrons = len(fresh) // size or bool(fresh)
        for number in range(squadrons):
            ships = fresh[number::squadrons]
            area = (
                self.pick(self._prospects(ships, self.stakes_now))
                if self._may_sortie(navy)
                else None
            )
            self.hunters[area or ""] += len(ships)
            name = self.label(navy, "Squadron", area)
            self.form_force(name, ships, patrol=area, then=area and STAY, **doctrine)

    def _send_aircraft(self, navy: Navy) -> None:
        """To search for the boats, or on their own account: the Allies cannot tell which."""
        guarded = fighters.areas_guarded(self.theatre, self.known)
        for plane in self.units(navy, Arm.AIRCRAFT):
            worth = {}
            if self.rng.random() < self.style.lone_planes:
                boxes = {area: self.box(plane, area) for area in self.stakes_now}
                worth = {
                    area: (1.0 + self.stakes_now[area])
                    * (1 + box)
                    / (self.style.fear_of_fighters if area in guarded else 1)
                    for area, box in boxes.items()
                    if box is not None
                }
            area = self.pick(worth) or self.pick(
                {a: 0.1 + self.hunters[a] for a in self.routed if self.serves(plane, a)}
            )
            self.form_force(self.label(navy, "Air", area), [plane], patrol=area)

    def _wishes(self, navy: Navy) -> list[tuple[str, int]]:
        wishes = []
        boats = len(production.stock(self.theatre, navy, "submarine"))
        is_rich = self.purse(navy) > self._needs(navy)
        raiders = self.transfers(navy, Kind.CRUISER, Kind.BATTLESHIP)
        if raiders and (is_rich or self.rng.random() < self.style.raiders):
            wishes.append((max(raiders, key=self._raiding_value), 1))
        if self.turns_left >= _TURNS_FOR_A_SUBMARINE:
            wishes.insert(len(wishes) * (not is_rich), ("submarine", min(boats, 2)))
            if is_rich and navy.power is Power.GERMANY:
                wishes.append((PILOT, 1) if self.lacks_pilot(navy) else (_BOMBER, 1))
            if self.style.air_minded and navy.power is Power.GERMANY:
                return self._air_first(navy, wishes)
        return wishes

    def _air_first(self, navy: Navy, wishes: list[tuple[str, int]]) -> list[tuple[str, int]]:
        """A bomber needs no naval move, and a convoy with no fighter cannot hurt it."""
        if self.lacks_pilot(navy):
            return [(PILOT, 1), *(wish for wish in wishes if wish[0] != PILOT)]
        is_wanted = self.comes_in_time(navy, _BOMBER) and self.rng.random() < _CHANCE_OF_A_BOMBER
        return [(_BOMBER, 1), *wishes] if is_wanted else wishes

    def _raiding_value(self, ship: str) -> tuple[int, int]:
        rating = self.theatre.rating(ship)
        return rating.range, rating.attack

    def _loan(self, navy: Navy) -> int:
        """Italy passes on what its own boats do not need."""
        return max(0, self.purse(navy) - self._needs(navy)) * (navy.power is Power.ITALY)

    def _needs(self, navy: Navy) -> int:
        """The build points that its submarines and repairs could take up now."""
        boats = production.stock(self.theatre, navy, "submarine")[:2]
        work = (*boats, *navy.yards.hulls, *navy.yards.repairs)
        return sum(self.theatre.rating(unit).cost[0] for unit in work)
