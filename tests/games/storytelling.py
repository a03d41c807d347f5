"""What every shipped game owes the desk and the report, beyond the conformance suite."""

import copy
import re
from collections import Counter
from random import Random

from pbem.conformance.play import mixed_players
from pbem.engine.briefing import Account
from pbem.engine.canonical import plain
from pbem.engine.orders.fields import in_force
from pbem.local.simulation import play_out
from pbem.reading.document import from_data
from pbem.reading.orders import Reader
from pbem.referee.judging import salvage
from pbem.referee.random_player import sample

FILE_SYNTAX = re.compile(r"[`\[\]{}]|\b[Ww]rite\b|\bindent|\b(under|after) [\w ]+:")


def views_of(rules, seeds):
    for seed in seeds:
        for position in play_out(rules, mixed_players(rules, seed), seed):
            yield from position.views.values()


def _remarks(rules, view, orders):
    """The problems with some orders, or if there are none their warnings."""
    reader = Reader(rules.form_for(view))
    played = in_force(reader.form, reader.read(from_data(plain(orders))))
    problems = rules.check(view, played)
    found = problems or [line for line in rules.forecast(view, played) if line.warning]
    return found, reader.problems


def check_remedies(rules, views):
    """No remark speaks file syntax, and a fix ends what it is for. Returns how many were tried."""
    tried = 0
    for view in (view for view in views if not view.outcome):
        form = rules.form_for(view)
        wild = Reader(form).read(from_data(sample(form, Random(view.exchange))))
        for orders in (wild, salvage(rules, view, wild).orders):
            drawn = rules.draft_charts(view, in_force(form, orders))
            assert [chart.title for chart in drawn] == [c.title for c in rules.charts(view)]
            for remark in _remarks(rules, view, orders)[0]:
                assert not FILE_SYNTAX.search(remark.text), remark.text
                if fix := remark.fix:
                    holder = mended = copy.deepcopy(orders)
                    for key in fix.path[:-1]:
                        holder = holder[key]
                    holder[fix.path[-1]] = fix.value
                    left, misfits = _remarks(rules, view, mended)
                    assert not misfits, (fix, misfits)
                    assert (remark.path, remark.text) not in [(e.path, e.text) for e in left], fix
                    tried += 1
    return tried


def check_stories(rules, views):
    """Scenes and losses hang together. Returns how many of each there were."""
    seen = Counter()
    for view in views:
        briefing, scenes = rules.brief(view), rules.scenes(view)
        tags = [each.tag for each in briefing.sections if isinstance(each, Account) and each.tag]
        assert len(set(tags)) == len(tags), tags
        pieces = set()
        for scene in scenes:
            assert scene.text.endswith("."), scene
            assert all(move.points for move in scene.moves), scene
            pieces.update(move.name for move in scene.moves if not move.by_air)
            assert pieces >= set(scene.gone), f"It leaves without ever being there: {scene}"
            assert scene.account in ("", *tags), scene
        names = [(loss.ours, loss.name, loss.fate, loss.place) for loss in briefing.losses]
        assert len(set(names)) == len(names), names
        assert all(loss.cause and loss.place for loss in briefing.losses), briefing.losses
        assert briefing.score_note or not briefing.score
        seen.update(scenes=len(scenes), losses=len(names), setbacks=len(briefing.setbacks))
    return seen
