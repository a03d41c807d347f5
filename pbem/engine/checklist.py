"""Checks that the parts of a scenario or of settings fit together, each tied to its place."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from typing import NamedTuple, Self

from pbem.engine.prose import NOTHING, caseless, folded, listed, nearest, quoted

MOST_MISTAKES = 200

_MOST_HINTS = 20


class Mistake(NamedTuple):
    cause: str
    trail: tuple[object, ...]
    """Leads to its line. Each step is a name or a struct as read, or a key under the last step."""
    respelling: str | None = None
    """For a name that is right but for its letter case or spacing, which a reader can mend."""


class Misfit(ValueError):
    def __init__(self, mistakes: list[Mistake]) -> None:
        super().__init__(mistakes[0].cause)
        self.mistakes = mistakes


class Checklist:
    """Gathers the mistakes in a `with` block, and raises them together at its end."""

    def __init__(self) -> None:
        self._mistakes: list[Mistake] = []
        self._respellings: list[Mistake] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        # A check may well stumble over what an earlier one found.
        if kind is None or issubclass(kind, LookupError | ArithmeticError | ValueError):
            self.stop_if_any()

    def stop_if_any(self) -> None:
        """Call before checks that rely on the earlier ones, so that no slip is told twice."""
        if self._mistakes or self._respellings:
            raise Misfit([*self._mistakes, *self._respellings])

    def require(self, condition: object, cause: str, *trail: object) -> None:
        if not condition:
            self._mistakes.append(Mistake(cause, trail))
            if len(self._mistakes) == MOST_MISTAKES:
                self.stop_if_any()

    def each_once(self, noun: str, names: Iterable[str]) -> None:
        """Names that players type, and so must differ in more than letter case and punctuation."""
        names = list(names)
        for name in (name for name in names if folded(name) in NOTHING):
            self.require(False, f"{quoted(name)} cannot be the name of any {noun}", name)
        self.no_repeats(names, f"is the name of more than one {noun}")

    def no_repeats(self, names: Iterable[str], complaint: str) -> None:
        names = list(filter(folded, names))
        uses, exact = Counter(map(folded, names)), Counter(names)
        for name in (name for name in names if uses[folded(name)] > 1):
            why = ", since letter case and punctuation do not count" * (exact[name] == 1)
            self.require(False, f"{name} {complaint}{why}", name)

    def all_known(
        self,
        noun: str,
        names: Iterable[str],
        known: Iterable[str],
        bare: Callable[[str], str] = str,
    ) -> None:
        """`bare` gives the part of a name that counts."""
        known = dict.fromkeys(known)
        if not (strangers := [name for name in names if bare(name) not in known]):
            return
        spellings = {caseless(name): name for name in reversed(known) if name}
        for name in strangers:
            cause = f"no {noun} is called {name}" if name else f"the {noun} is left blank"
            if right := spellings.get(caseless(bare(name))):
                self._respellings.append(Mistake(cause, (name,), name.replace(bare(name), right)))
                continue
            close = len(self._mistakes) < _MOST_HINTS and nearest(bare(name), spellings.values())
            guess = f". Did you mean {name.replace(bare(name), close)}?" if close else ""
            self.require(False, cause + guess, name)

    def spelt_alike(self, noun: str, labels: Iterable[str]) -> list[str]:
        """Labels that several rows share, which take their commonest spelling. Gives each once."""
        labels = list(filter(None, labels))
        usual: dict[str, str] = {}
        for label, _ in Counter(labels).most_common():
            usual.setdefault(folded(label), label)
        self.all_known(noun, labels, usual.values())
        return list(usual.values())

    def has_rows(self, key: str, table: Container[str], needed: Iterable[str], *under: str) -> None:
        missing = [row for row in needed if row not in table]
        self.require(not missing, f"{key} has no entry for {listed(missing)}", *under, key)

    def links_run_both_ways(self, links: Mapping[str, tuple[str, ...]]) -> None:
        for name, neighbours in links.items():
            for each in neighbours:
                cause = f"{name} is next to {each}, which does not list it in turn"
                self.require(name in links[each], cause, each)

    def sides_are(self, needed: tuple[str, ...], given: tuple[str, ...]) -> None:
        strangers = [side for side in given if side not in needed]
        cause = f"the sides must be {listed(needed)}, in that order"
        self.require(given == needed, cause, "sides", *strangers[:1])

    def bounds(self, bounds: tuple[float, float, float, float], *trail: object) -> None:
        west, east, south, north = bounds
        is_in_order = -360 <= west < east <= min(360, west + 360) and -85 <= south < north <= 85
        cause = f"{trail[-1]} must give degrees west, east, south and north, in that order"
        self.require(is_in_order, cause, *trail)
