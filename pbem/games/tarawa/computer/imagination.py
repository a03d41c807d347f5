"""A whole state that fits what one side has seen (TA-F2 to TA-F4)."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from pbem.games.tarawa.computer.deployment import Deployment
from pbem.games.tarawa.computer.styles import NORMAL
from pbem.games.tarawa.model.events import Befell, Fate, Who
from pbem.games.tarawa.model.ground import Facing
from pbem.games.tarawa.model.island import Island
from pbem.games.tarawa.model.scenario import JAPAN, SIDES, US, Kind, enemy_of
from pbem.games.tarawa.model.state import Sighting, Stage, State, Unit, by_hex
from pbem.games.tarawa.rules import setup
from pbem.games.tarawa.rules.view import Known, TarawaView, field_of_view

_DEATHS = (Fate.KILLED, Fate.CUT_OFF, Fate.DUMMY)
_LOST_IN_A_TURN_UNHEARD_OF = 0.2
"""Of those that cannot be seen, for each turn whose report is missing."""
_MOVES_ON_IN_A_TURN = 0.25
_SLIPS_AWAY = 0.5
"""Of men who were seen plainly where there is now a "?"."""
_SHORT_LIST = 6


def assumptions(island: Island, known: Known) -> str:
    if known.side == JAPAN:
        return "Marines who are out of sight are near where they were last seen."
    return (
        'Each "?" is any of the units and dummies that are not accounted for, and likelier the men '
        "who were seen there before. Hidden guns and men are in cover near the objectives."
    )


def imagine(island: Island, views: Sequence[TarawaView], rng: Random) -> State:
    known = views[-1].known
    side, enemy, works = known.side, enemy_of(known.side), known.works
    if known.stage is Stage.JAPANESE_SET_UP or (known.stage, side) == (Stage.US_PLACEMENT, JAPAN):
        unseen = setup.first_state(
            island, Deployment(island, rng, NORMAL.defending.layout).set_up()
        )
        theirs, works = unseen.force(enemy), unseen.works if side == US else works
    else:
        theirs = _Enemy(island.with_works(works), views, rng).units()
    forces = {side: [unit.copy() for unit in known.units], enemy: theirs}
    return State(
        units=[unit for each in SIDES for unit in forces[each]],
        works=works,
        holders=dict(known.holders),
        memory={side: {old.at: old for old in known.old_sightings}, enemy: {}},
        self_rally={side: known.self_rally, enemy: ()},
        stage=known.stage,
        turn=known.turn,
        points=known.points if known.points is UNSET else dict(known.points),
    )


def unveil(view: TarawaView, state: State) -> TarawaView:
    """Every enemy is a contact, with its type even if it is concealed, and no dummy is."""
    if view.known.stage is Stage.JAPANESE_SET_UP:
        return view
    real = (u.copy() for u in state.force(enemy_of(view.side)) if u.kind is not Kind.DUMMY)
    contacts = tuple(Sighting(at, state.turn, tuple(units)) for at, units in by_hex(real).items())
    return replace(view, known=replace(view.known, contacts=contacts, old_sightings=()))


class _Enemy:
    """Deals the enemy's roster out to the evidence, the firmest first."""

    def __init__(self, island: Island, views: Sequence[TarawaView], rng: Random) -> None:
        self.island, self.ground, self.views, self.rng = island, island.ground, views, rng
        self.known = known = views[-1].known
        self.side = enemy_of(known.side)
        self.roster = island.scenario.marines if self.side == US else island.scenario.garrison
        self.left = [setup.mustered(island, each, self.side) for each in self.roster]
        rng.shuffle(self.left)
        self.dealt: list[Unit] = []
        self.masks = [c.at for c in known.contacts if any(unit.concealed for unit in c.units)]
        """The hexes whose "?" has nobody behind it yet."""
        seen = field_of_view(self.ground, known.stage, known.side, known.ours)
        places = self.ground.names if self.side == US else self.ground.land
        self.blind = [place for place in places if place not in seen]

    def units(self) -> list[Unit]:
        self._show([u for each in self.known.contacts for u in each.units if not u.concealed])
        for wreck in self.known.wrecks if self.side == US else ():
            self._deal(self._likest(wreck.type), at=wreck.at, lost=True)
        self._bury_the_dead()
        self._unmask()
        for old in sorted(self.known.old_sightings, key=lambda each: -each.turn):
            self._recall(old)
        self._place_the_rest()
        living = [unit for unit in self.dealt if not unit.lost]
        self._embark(living)
        setup.form_stacks(living)
        names = [each.name for each in self.roster]
        return sorted(self.dealt, key=lambda unit: names.index(unit.name))

    def _deal(self, unit: Unit, **facts: object) -> None:
        self.left.remove(unit)
        self.dealt.append(replace(unit, stack=unit.name, **facts))

    def _deal_as(self, unit: Unit, seen: Unit, **facts: object) -> None:
        self.left.remove(unit)
        self.dealt.append(replace(seen.copy(), name=unit.name, stack=unit.name, **facts))

    def _could_become(self, unit: Unit, design: str) -> bool:
        def lesser(name: str | None) -> bool:
            if name in (None, design):
                return name == design
            rating = self.island.types[name or ""]
            return lesser(rating.steps_to) or lesser(rating.reduces_to)

        return self.island.remembered(("becomes", unit.type, design), lambda: lesser(unit.type))

    def _likest(self, design: str, seen: Unit | None = None) -> Unit:
        """A weapon can be lost, but never gained."""
        carried = {weapon.type for weapon in seen.weapons} if seen else set()

        def unlikeness(unit: Unit) -> tuple[bool, bool, bool]:
            issued = {weapon.type for weapon in unit.weapons}
            return not self._could_become(unit, design), not carried <= issued, carried != issued

        return min(self.left, key=unlikeness)

    def _spare(self, design: str, seen: Unit | None = None) -> Unit | None:
        """One that fits, and is not needed for a "?"."""
        unit = self._likest(design, seen) if self.left else None
        if unit and self._could_become(unit, design) and self._can_spare(unit):
            issued = {weapon.type for weapon in unit.weapons}
            return None if seen and any(w.type not in issued for w in seen.weapons) else unit
        return None

    def _can_spare(self, unit: Unit) -> bool:
        return unit.is_vehicle or sum(not u.is_vehicle for u in self.left) > len(self.masks)

    def _show(self, in_view: list[Unit]) -> None:
        for seen in sorted(in_view, key=lambda unit: -len(unit.weapons)):
            self._deal_as(self._likest(seen.type, seen), seen)

    def _bury_the_dead(self) -> None:
        for dead in self._the_dead():
            if unit := self._spare(dead.type, self._last_seen_as(dead.type, dead.at)):
                self._deal(unit, at=dead.at, lost=True)
        heard_of = {view.known.turn for view in self.views if view.events}
        for _ in range(self.known.turn - len(heard_of - {0})):
            for unit in [each for each in self.left if not each.is_vehicle]:
                if self.rng.random() < _LOST_IN_A_TURN_UNHEARD_OF and self._can_spare(unit):
                    self._deal(unit, at=self.ground.land[0], lost=True)

    def _the_dead(self) -> list[Who]:
        """Where dummies can be rebuilt, all that could be are taken to have been (TA-B18)."""
        men, dummies = list[Who](), list[Who]()
        for view in self.views:
            del dummies[: self.island.scenario.defences.dummies_rebuilt]
            for event in (each for each in view.happened(Befell) if each.who.side == self.side):
                if event.fate in _DEATHS:
                    (dummies if event.fate is Fate.DUMMY else men).append(event.who)
        return [*men, *dummies]

    def _last_seen_as(self, design: str, place: str) -> Unit | None:
        """For the weapon that a dead man had."""
        earlier = (c for view in reversed(self.views) for c in view.known.contacts if c.at == place)
        alike = (
            u for each in earlier for u in each.units if u.type and self._could_become(u, design)
        )
        return next(alike, None)

    def _behind(self, place: str) -> list[Unit]:
        """The men last seen plainly in a hex that has never been seen empty since."""
        for known in (view.known for view in reversed(self.views)):
            there = next(
                (s for s in (*known.contacts, *known.old_sightings) if s.at == place), None
            )
            if there is None or not all(unit.concealed for unit in there.units):
                is_past = known is not self.known
                return [u for u in there.units if u.is_infantry] if there and is_past else []
        return []

    def _unmask(self) -> None:
        for place in list(self.masks):
            self.masks.remove(place)
            before = len(self.dealt)
            may_have_left = self.side == JAPAN and self.island.scenario.defences.slip_range
            has_left = may_have_left and self.rng.random() < _SLIPS_AWAY
            for seen in () if has_left else self._behind(place):
                if unit := self._spare(seen.type, seen):
                    self._deal_as(unit, seen, concealed=True, broken=False, aboard=None)
            self.masks += [place] * (len(self.dealt) == before)
        self.rng.shuffle(self.masks)
        while self.masks:
            self._mask(self.masks.pop())

    def _mask(self, place: str) -> None:
        """Guns are hidden rather than concealed, and leaders are seldom alone."""
        has_gun = self.island.has_emplaced_gun
        unit = min(self.left, key=lambda u: (u.is_vehicle, u.is_leader, has_gun(u)))
        self._deal(unit, at=place, concealed=True, facing=self._facing(unit, place))

    def _recall(self, old: Sighting) -> None:
        place = old.at
        if self.rng.random() < _MOVES_ON_IN_A_TURN * (self.known.turn - old.turn):
            near = [at for at in self.ground.neighbours[place] if at in self.blind]
            is_gun = any(unit.facing and not unit.is_vehicle for unit in old.units)
            place = self.rng.choice(near) if near and not is_gun else place
        for seen in old.units if place in self.blind else ():
            if seen.concealed and any(not unit.is_vehicle for unit in self.left):
                self._mask(place)
            elif not seen.concealed and (unit := self._spare(seen.type, seen)):
                self._deal_as(unit, seen, at=place)

    def _place_the_rest(self) -> None:
        may_hide = self.island.scenario.defences.hidden_squads * (self.side == JAPAN)
        for unit in sorted(self.left, key=lambda each: each.is_leader):
            hides = unit.kind is Kind.SQUAD and may_hide > 0
            may_hide -= hides
            is_hidden = hides or self.island.has_emplaced_gun(unit)
            if place := next(self._places_for(unit, is_hidden=is_hidden), None):
                is_concealed = unit.is_on_foot and (self.side == JAPAN or place not in self.blind)
                facing = self._facing(unit, place)
                self._deal(unit, at=place, concealed=is_concealed, hidden=is_hidden, facing=facing)
            else:
                self._deal(unit, at=self.ground.land[0], lost=True)

    def _places_for(self, unit: Unit, *, is_hidden: bool) -> Iterator[str]:
        """Where it could be without changing the view, the likeliest first."""
        ground, living = self.ground, [each for each in self.dealt if not each.lost]
        taken = {each.at for each in (*living, *self.known.ours)}
        masked = [u.at for u in living if u.concealed and not u.hidden and u.half_squads]
        if self.side == JAPAN:
            anchors = list(self.known.holders)
            free = ground.land if is_hidden else self.blind
            free = [at for at in free if at not in taken and self.island.is_cover(at)]
        else:
            anchors, free = [each.at for each in living] or list(ground.surf), self.blind

        def gap(place: str) -> int:
            return min((ground.range(anchor, place) for anchor in anchors), default=0)

        if unit.is_leader:
            yield from self._some(masked)
        yield from self._some(free, gap)
        yield from self._some(self.blind, gap)
        yield from self._some([] if unit.is_vehicle else masked)

    def _some(self, places: Sequence[str], gap: Callable[[str], int] | None = None) -> list[str]:
        drawn = self.rng.sample(places, len(places))
        likely = sorted(drawn, key=gap)[:_SHORT_LIST] if gap else drawn
        return [self.rng.choice(likely)] if likely else []

    def _facing(self, unit: Unit, place: str) -> Facing | None:
        if not self.island.has_emplaced_gun(unit):
            return unit.facing
        beach = self.rng.choice([at for at in self.ground.surf if at != place])
        return self.ground.turn_towards(place, Facing.NORTH_WEST, beach)[0]

    def _embark(self, living: Sequence[Unit]) -> None:
        """Passengers are seen to be aboard, but not aboard which vehicle of two."""
        carriers = [u for u in living if u.is_vehicle and self.island.chassis(u).squads]
        for number, rider in enumerate(unit for unit in living if unit.aboard):
            there = [each.name for each in carriers if each.at == rider.at]
            rider.aboard = there[number % len(there)] if there else None
