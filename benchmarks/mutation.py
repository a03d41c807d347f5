"""How many one-operator changes to a game's rules its own tests catch. It needs `os.fork`.

A change swaps one comparison, sign, `and`, `not`, `min`, `any`, truth value or whole number in the
game's rules/ and model/ folders. Only tests/games/GAME is run, so no stored playthrough helps.
"""

import argparse
import ast
import copy
import gc
import os
import pickle
import signal
import sys
import time
import traceback
from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from types import CodeType, FunctionType

import pytest
from _pytest.runner import runtestprotocol

from pbem import catalog, installed

ROOT = Path(__file__).parent.parent
GAMES = ROOT / "pbem" / "games"
QUICK_SECONDS = 0.25
LONGEST_TEST = 20
PAIRS = [
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.FloorDiv),
    (ast.And, ast.Or),
    ("min", "max"),
    ("any", "all"),
]
SWAPS = dict(PAIRS) | {second: first for first, second in PAIRS}


@dataclass(frozen=True)
class Mutant:
    file: Path
    tree: ast.Module
    owner: ast.stmt
    """The function, or the assignment of a constant, that holds the change."""
    old: ast.AST
    new: ast.AST

    def __str__(self):
        old, new = (ast.unparse(each)[:90] for each in (self.old, self.new))
        return f"{self.file.relative_to(ROOT)}:{self.old.lineno}: {old}  =>  {new}"


def variants(node):
    def changed(**fields):
        twin = copy.copy(node)
        vars(twin).update(fields)
        return twin

    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                if type(op) in SWAPS:
                    yield changed(ops=[*ops[:at], SWAPS[type(op)](), *ops[at + 1 :]])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPS:
            yield changed(op=SWAPS[type(op)]())
        case ast.UnaryOp(op=ast.Not() | ast.USub()):
            yield node.operand
        case ast.Call(func=ast.Name(id=name)) if name in SWAPS:
            yield changed(func=ast.copy_location(ast.Name(SWAPS[name], ast.Load()), node))
        case ast.Constant(value=bool(value)):
            yield changed(value=not value)
        case ast.Constant(value=int(value)):
            yield changed(value=value + 1)


def mutants_in(file):
    tree = ast.parse(file.read_text("utf-8"))
    for top in tree.body:
        for owner in top.body if isinstance(top, ast.ClassDef) else [top]:
            if isinstance(owner, ast.FunctionDef):
                parts = owner.body
            else:
                parts = [owner] if owner is top and isinstance(owner, ast.Assign) else []
            for node in (node for part in parts for node in ast.walk(part)):
                yield from (Mutant(file, tree, owner, node, new) for new in variants(node))


def apply(mutant, functions):
    """Change the running program, which only a forked process may do."""

    class Swap(ast.NodeTransformer):
        def visit(self, node):
            return mutant.new if node is mutant.old else self.generic_visit(node)

    tree, file = Swap().visit(mutant.tree), str(mutant.file)
    game = [vars(m) for name, m in list(sys.modules.items()) if name.startswith("pbem.games.")]
    if isinstance(mutant.owner, ast.FunctionDef):
        codes = dict(_codes_in(compile(tree, file, "exec")))
        assert functions[file, mutant.owner.name], mutant
        for function in functions[file, mutant.owner.name]:
            function.__code__ = codes[_key(function.__code__)]
    else:
        (module,) = (space for space in game if space["__file__"] == file)
        before = dict(module)
        exec(compile(ast.Module([mutant.owner], []), file, "exec"), module)
        for key, old in before.items():
            for space in (space for space in game if space.get(key, ...) is old):
                space[key] = module[key]
    if mutant.file.parent.name == "model":
        # Its tables and maps were worked out before the change.
        for cached in (installed.bind, *(each for space in game for each in space.values())):
            getattr(cached, "cache_clear", lambda: None)()


def _key(code):
    return code.co_qualname, code.co_firstlineno


def _codes_in(code):
    yield _key(code), code
    for inner in code.co_consts:
        yield from _codes_in(inner) if isinstance(inner, CodeType) else ()


def forked(work):
    """What `work` returns in a process of its own, or None if it hung."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            with os.fdopen(writer, "wb") as pipe:
                pickle.dump(work(), pipe)
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        answer = pipe.read()
    if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 1:
        pytest.exit("The tests must pass unchanged, and every change must apply.", 1)
    return pickle.loads(answer) if answer else None


def passes(item, seconds=LONGEST_TEST):
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    return not any(report.failed for report in runtestprotocol(item, log=False))


def survey(items):
    """The time that each test takes and, for a quick one, the lines of the game that it runs."""
    found = []

    def trace(frame, event, value):
        if frame.f_code.co_filename.startswith(str(GAMES)):
            found[-1][1].add((frame.f_code.co_filename, frame.f_lineno))
            return trace
        return None

    for item in items:
        started = time.process_time()
        assert passes(item), item.nodeid
        found.append((time.process_time() - started, set()))
        if found[-1][0] < QUICK_SECONDS:
            sys.settrace(trace)
            passes(item)
            sys.settrace(None)
    return found


@dataclass
class Sampler:
    """A pytest plugin that runs the collected tests once for each mutant."""

    mutants: list[Mutant]
    quick: bool
    caught: int = 0

    def pytest_runtest_makereport(self, item, call):
        """Only the verdict matters, and explaining a failure is slow."""
        outcome = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, item.location, {}, outcome, None, call.when)

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            pytest.exit("The tests cannot all be collected.", 1)
        functions = defaultdict(list)
        gc.unfreeze()
        for each in gc.get_objects():
            if isinstance(each, FunctionType):
                functions[each.__code__.co_filename, each.__code__.co_name].append(each)
        gc.freeze()
        facts = forked(partial(survey, session.items))
        tests = sorted(zip(facts, session.items, strict=True), key=lambda test: test[0][0])
        for mutant in self.mutants:
            if forked(partial(self._survives, mutant, functions, tests)):
                print(f"survived: {mutant}", flush=True)
            else:
                self.caught += 1
        return True

    def _survives(self, mutant, functions, tests):
        apply(mutant, functions)
        line, is_constant = (
            (str(mutant.file), mutant.old.lineno),
            isinstance(mutant.owner, ast.Assign),
        )
        likely, others = [], []
        for (seconds, lines), item in tests:
            is_likely = line in lines or (lines and is_constant)
            (likely if is_likely else others).append((item, 2 + 5 * seconds))
        return all(passes(*test) for test in likely + ([] if self.quick else others))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=installed.installed_rules())
    parser.add_argument("--sample", type=int, default=30, help="How many changes. 0 tries all.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", default=[], metavar="NAME", help="Such as reach.py.")
    parser.add_argument("--quick", action="store_true", help="Run only the quick tests of a line.")
    asked = parser.parse_args()
    package = asked.game.replace("-", "_")
    files = [
        file
        for folder in ("model", "rules")
        for file in sorted((GAMES / package / folder).glob("*.py"))
        # The checks of a scenario file are no rules of play, and have tests elsewhere.
        if file.name != "scenario.py" and file.name in (asked.only or [file.name])
    ]
    everything = [mutant for file in files for mutant in mutants_in(file)]
    size = min(asked.sample or len(everything), len(everything))
    chosen = sorted(Random(asked.seed).sample(range(len(everything)), size))
    sampler = Sampler([everything[index] for index in chosen], asked.quick)
    catalog.load_scenario(asked.game)
    tests = str(ROOT / "tests" / "games" / package)
    status = pytest.main([tests, "-qq", "-s", "-p", "no:cacheprovider"], [sampler])
    if status:
        sys.exit(status)
    print(f"{asked.game}: {sampler.caught} of {size} caught, of {len(everything)} possible")


if __name__ == "__main__":
    main()
