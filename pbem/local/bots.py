"""Anyone's function as a player in a simulation. It gets its side's view and nothing else."""

import json
import random
import runpy
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

from pbem.computer.trial import legal
from pbem.engine.canonical import plain
from pbem.engine.orders.fields import Orders
from pbem.engine.prose import hint
from pbem.engine.rules import AnyRules, AnyView
from pbem.errors import Refusal, describe_error
from pbem.referee.order_file import read_sheet

BotFunction = Callable[[dict[str, Any], Callable[[], Orders]], Orders]


def names_a_bot(typed: str) -> bool:
    return ".py" in typed.lower()


def load_bot(typed: str) -> BotFunction:
    """From `FILE.py:FUNCTION`. The file can import others that stand beside it."""
    before, _, name = typed.rpartition(":")
    if not before.lower().endswith(".py"):
        raise Refusal(f"{typed} names no function.", "Give a bot as FILE.py:FUNCTION.")
    if not (file := Path(before).expanduser()).is_file():
        raise Refusal(f"There is no file {file}.", "Give a bot as FILE.py:FUNCTION.")
    return _function_in(file.resolve(), name, file.read_bytes())


@cache
def _function_in(file: Path, name: str, source: bytes) -> BotFunction:
    """Loaded once for all games, and again if its source has changed."""
    sys.path.append(str(file.parent))
    try:
        with redirect_stdout(sys.stderr):
            names = runpy.run_path(str(file), run_name=file.stem)
    except (Exception, SystemExit) as error:
        cause = f"{file} could not be loaded{_line_of(error, str(file))}: {describe_error(error)}."
        raise Refusal(cause, "Correct the bot.") from error
    if not callable(names.get(name)):
        functions = [
            key for key, each in names.items() if getattr(each, "__module__", "") == file.stem
        ]
        raise Refusal(f'{file} has no function called "{name}".', hint(name, functions))
    function: BotFunction = names[name]
    return function


class Bot:
    """For one side of one game."""

    def __init__(self, function: BotFunction, seed: int) -> None:
        self.function, self.seed = function, seed
        self.dropped: list[str] = []
        """The problem with each illegal order."""

    def __call__(self, rules: AnyRules, view: AnyView, rng: random.Random) -> Orders:
        suggestions = random.Random(rng.random())

        def suggest() -> Orders:
            orders: Orders = plain(legal(rules, view, rules.advise(view, suggestions)))
            return orders

        # So that a bot which uses `random` plays the same game from the same seed.
        callers_state = random.getstate()
        random.seed(rng.random())
        try:
            # Standard output is for the results, which a script may be reading.
            with redirect_stdout(sys.stderr):
                orders = self.function(plain(view), suggest)
            if not isinstance(orders, dict):
                raise TypeError(f"it returned {type(orders).__name__}, and not a dict of orders")
            text = json.dumps(orders, ensure_ascii=False, indent=1)
        except (Exception, SystemExit) as error:
            file = getattr(getattr(self.function, "__code__", None), "co_filename", "")
            where = f"exchange {view.exchange + 1} of the game with seed {self.seed}"
            cause = f"The bot for {view.side} failed in {where}{_line_of(error, file)}"
            raise Refusal(f"{cause}: {describe_error(error)}.", "Correct the bot.") from error
        finally:
            random.setstate(callers_state)
        sheet = read_sheet(rules, view, "", text)
        self.dropped += map(str, sheet.problems)
        return sheet.orders


def _line_of(error: BaseException, file: str) -> str:
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == file]
    return f", at line {frames[-1].lineno}" if frames else ""
