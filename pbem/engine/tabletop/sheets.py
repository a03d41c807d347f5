"""The report of a stop: how each battle stands, and its sheet."""

from collections.abc import Iterator, Sequence

from pbem.engine.briefing import BattleSheet, BattleWords, Briefing, Table
from pbem.engine.prose import capitalised, counted
from pbem.engine.tabletop.battles import Result
from pbem.engine.tabletop.form import ResultForm
from pbem.engine.tabletop.results import differences, fate

_NO_OTHER_ORDERS = (
    "No other orders are taken now. When every battle is settled, play goes on, and a report tells "
    "all that has happened since your last orders."
)
_NOTHING_ASKED = "You have nothing to send. Wait for the next report."


def brief_on_battles(
    forms: Sequence[ResultForm], words: Sequence[BattleWords], score: dict[str, int]
) -> Briefing:
    pairs = list(zip(forms, words, strict=True))
    news = [f"Play has stopped for {counted(len(forms) or 1, 'battle')} on the table."]
    what_next = _NO_OTHER_ORDERS if any(e.battle.is_asked for e in forms) else _NOTHING_ASKED
    return Briefing(
        moment=words[0].moment if words else "stopped for a battle",
        score=score,
        score_note="The score is as it stood at your last orders." if score else "",
        news=(*news, *(f"{form.name}: {told.title}." for form, told in pairs)),
        ahead=(*(f"{form.name}: {_how_it_stands(form)}" for form in forms), what_next),
        sections=tuple(table for form in forms for table in _tables(form)),
        sheets=tuple(
            BattleSheet(form.name, told, form.units)
            for form, told in pairs
            if not form.battle.settled
        ),
    )


def _how_it_stands(form: ResultForm) -> str:
    battle = form.battle
    if battle.settled:
        return battle.settled.sentence
    if battle.is_disputed:
        return (
            "It is in dispute, and the host will rule. To end it sooner, one of you gives way, "
            "and the other seals the form as it is."
        )
    if not battle.is_asked:
        return "It waits for their answer."
    if form.theirs is not None:
        what = (
            "Their result differs from yours" if form.ours is not None else "They entered a result"
        )
        return f"{what}. Confirm or correct it: if you do not answer, it stands."
    if battle.calls:
        what = "They would leave it to the dice" if form.their_word else "Nobody entered a result"
        return f"{what}. Unless one is entered now, the dice decide."
    return (
        "Fight it and enter the result, or leave it to the dice. If they are to enter it, seal "
        "your form unmarked."
    )


def _tables(form: ResultForm) -> Iterator[Table]:
    if form.battle.settled:
        return
    if form.ours is not None and form.theirs is not None:
        rows = tuple(
            (f"{unit.name} ({form.scenario.side_name(unit.side)})", what, ours, theirs)
            for unit, what, ours, theirs in differences(form.units, form.ours, form.theirs)
        )
        yield Table(f"{form.name}: the differences", ("Unit", "What", "We say", "They say"), rows)
    if form.theirs is not None:
        yield _result(form, "their result", form.theirs)
    elif form.ours is not None:
        yield _result(form, "our result", form.ours)


def _result(form: ResultForm, whose: str, result: Result) -> Table:
    rows = tuple(
        (unit.name, form.scenario.side_name(unit.side), capitalised(told))
        for unit in form.units
        if (told := fate(result, unit))
    )
    return Table(f"{form.name}: {whose}", ("Unit", "Side", "Result"), rows, "Nothing came of it.")
