"""The form on which a side enters a battle's result, or answers the other's."""

from collections.abc import Iterator

from pbem.engine.briefing import BattleWords
from pbem.engine.orders.fields import Choice, Field, Flag, Number, Orders, Path, Section
from pbem.engine.orders.review import Fix, Forecast, Problem
from pbem.engine.scenario import Scenario
from pbem.engine.tabletop.agreement import MOST_CALLS
from pbem.engine.tabletop.battles import DAMAGE, BattleView, Participant, Result, Word
from pbem.engine.tabletop.results import differences, fate, marks

ANSWER = "answer"
ENTER, CONFIRM, CORRECT, INSIST, DICE = "enter", "confirm", "correct", "insist", "dice"

_MEANINGS = {
    ENTER: "the result is as marked below",
    CONFIRM: "their result is right",
    CORRECT: "their result is right but for the changes below",
    INSIST: "we keep to our last word",
    DICE: "leave it to the dice, if they will too",
}


def battle_name(number: int) -> str:
    return f"Battle {number}"


class ResultForm:
    def __init__(self, scenario: Scenario, side: str, number: int, battle: BattleView) -> None:
        self.scenario, self.side, self.battle = scenario, side, battle
        self.name, self.units = battle_name(number), battle.situation.units
        self.our_word = battle.words.get(side)
        self.their_word = next((word for s, word in battle.words.items() if s != side), None)
        self.ours = self.our_word.result if self.our_word else None
        self.theirs = self.their_word.result if self.their_word else None
        start = (self.ours or {}) if self.theirs is None else self.theirs
        self.filled_in = self._result([_possible(start, unit) for unit in self.units])
        """What the form holds as it comes."""

    @property
    def answers(self) -> tuple[str, ...]:
        first = (ENTER,) if self.theirs is None else (CONFIRM, CORRECT)
        return (*first, *[INSIST] * (self.ours is not None), DICE)

    def section(self, words: BattleWords) -> Section:
        meanings = "; ".join(f"{each}: {_MEANINGS[each]}" for each in self.answers)
        fields: dict[str, Field] = {ANSWER: Choice(self.answers, "answer", note=meanings)}
        for side in self.scenario.sides:
            if units := [unit for unit in self.units if unit.side == side.id]:
                lines: dict[str, Field] = {unit.name: self._line(unit, words) for unit in units}
                fields[side.name] = Section(lines, noun="unit")
        return Section(fields, note=words.title, terse=True)

    def _line(self, unit: Participant, words: BattleWords) -> Section:
        now, fields = marks(self.filled_in, unit), dict[str, Field]()
        is_destroyed = bool(unit.hull) and now[DAMAGE] == unit.hull
        if unit.flies:
            fields["lost"] = Flag(standing=is_destroyed)
        elif unit.hull:
            note = f"in all, and {unit.hull} sinks her"
            fields[DAMAGE] = Number(
                0, unit.hull, default=unit.damage, standing=now[DAMAGE], note=note
            )
            fields["sunk"] = Flag(standing=is_destroyed, listed=is_destroyed)
        for key in sorted(unit.counts):
            most = unit.counts[key]
            fields[key] = Number(0, most, default=0, standing=now[key], listed=most > 0)
        fields |= {key: Flag(standing=bool(now[key])) for key in unit.ticks}
        note = ": ".join(filter(None, (words.tag(unit), words.note(unit))))
        return Section(fields, note=note, terse=True)

    def marked(self, given: Orders) -> Result:
        figures = []
        for unit in self.units:
            line = dict(self._given(given, unit))
            if line.pop("lost" if unit.flies else "sunk", False):
                line[DAMAGE] = unit.hull
            elif self._comes_sunk(unit) and line[DAMAGE] == unit.hull:
                line[DAMAGE] = unit.damage
            figures.append({key: int(value) for key, value in line.items()})
        return self._result(figures)

    def _given(self, given: Orders, unit: Participant) -> Orders:
        line: Orders = given[self.scenario.side_name(unit.side)][unit.name]
        return line

    def _comes_sunk(self, unit: Participant) -> bool:
        """If so, the form says it twice: by her damage, and by `sunk`."""
        return not unit.flies and marks(self.filled_in, unit).get(DAMAGE) == unit.hull

    def _result(self, figures: list[dict[str, int]]) -> Result:
        result: Result = {}
        for unit, own in zip(self.units, figures, strict=True):
            blank = marks({}, unit)
            # What a wreck spent or carried matters no more, and is no cause for a dispute.
            kept = {DAMAGE: unit.hull} if own.get(DAMAGE) == unit.hull else own
            if changed := {key: value for key, value in kept.items() if value != blank[key]}:
                result.setdefault(unit.side, {})[unit.name] = changed
        return result

    def word(self, given: Orders) -> Word | None:
        """Marks are an answer by themselves, so that none is lost for want of the word."""
        answer, marked = given[ANSWER], self.marked(given)
        if answer in (CONFIRM, INSIST, DICE):
            return {CONFIRM: self.their_word, INSIST: self.our_word, DICE: Word(None)}[answer]
        return Word(marked) if answer or marked != self.filled_in else None

    def problems(self, given: Orders) -> Iterator[Problem]:
        marked, answer, path = self.marked(given), given[ANSWER], (self.name, ANSWER)
        for unit in self.units:
            if marks(marked, unit).get(DAMAGE, 0) < unit.damage:
                at = (*self.path_of(unit), DAMAGE)
                text = f"{unit.name} came with {unit.damage} damage, and a battle mends none."
                yield Problem(at, text, fix=Fix(f"Keep her at {unit.damage}", at, unit.damage))
            line = self._given(given, unit)
            if self._comes_sunk(unit) and line["sunk"] and line[DAMAGE] < unit.hull:
                text = (
                    f'{unit.name} is still marked as sunk. If she is afloat, give "sunk: no" as '
                    f"well. If not, leave her damage at {unit.hull}."
                )
                at = (*self.path_of(unit), "sunk")
                yield Problem((*at[:-1], DAMAGE), text, fix=Fix("She is afloat", at, False))
        use_the_marks = Fix("Send it as marked", path, ENTER if self.theirs is None else CORRECT)
        if answer in (CONFIRM, INSIST, DICE) and marked != self.filled_in:
            text = f'The answer "{answer}" would ignore your marks. Send them, or undo them.'
            yield Problem(path, text, fix=use_the_marks)
        elif answer == CONFIRM:
            for each in differences(self.units, self.theirs or {}, marked):
                text = (
                    f"Their result gives {each.unit.name} {each.what} {each.first}, but "
                    f"{each.second} is the most that there could be. Correct it."
                )
                yield Problem(path, text, fix=use_the_marks)

    def path_of(self, unit: Participant) -> Path:
        return self.name, self.scenario.side_name(unit.side), unit.name

    def forecast(self, given: Orders) -> Iterator[Forecast]:
        word, path = self.word(given), (self.name, ANSWER)
        text, is_risky = self._prospect(word)
        yield Forecast(path, f"{self.name}: {text}", warning=is_risky)
        if word is None or word.result is None:
            return
        if self.theirs is None:
            for unit in (each for each in self.units if fate(word.result, each)):
                yield Forecast(self.path_of(unit), f"{unit.name}: {fate(word.result, unit)}.")
            return
        for unit, what, ours, theirs in differences(self.units, word.result, self.theirs):
            text = f"{unit.name}, {what}: we say {ours}, and they say {theirs}."
            yield Forecast(self.path_of(unit), text)

    def _prospect(self, word: Word | None) -> tuple[str, bool]:
        """What this answer leads to, and whether the player may not have meant it."""
        battle = self.battle
        if word and word == self.their_word:
            how = "the dice decide" if word.result is None else "both have signed this result"
            if battle.is_disputed:
                return f"you give way, so {how} once they have sealed their form too.", False
            return f"{how}.", False
        if battle.is_disputed:
            return "it stays in dispute, until the host rules or one side gives way.", False
        if word is None and self.theirs is not None:
            return "you give no answer, so their result stands.", True
        if word is None and battle.calls:
            return "you enter no result. Unless they now do, the dice decide.", True
        if word is None:
            return "you enter no result. If they do, you will be asked to confirm it.", False
        is_last = battle.calls + 1 >= MOST_CALLS or word == self.our_word
        if self.theirs is not None and (is_last or word.result is None):
            return "you reject their result. Unless they give way, the host must rule.", True
        if word.result is None:
            return "the dice decide, unless they enter a result.", False
        if not word.result:
            return "you say that nothing came of it. They will confirm or correct that.", True
        return "this result goes to them, to confirm or correct.", False


def _possible(result: Result, unit: Participant) -> dict[str, int]:
    return {key: min(n, unit.counts.get(key, n)) for key, n in marks(result, unit).items()}
