"""The most cargo that a sea of convoy points can carry: a maximum flow.

Importing networkx would double the time that `pbem check` takes, and it does not promise which of
several equal flows it gives. The tests use it to check this routine.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from pbem.engine.pathfinding import breadth_first

Node = tuple[str, str]
Edge = tuple[Node, Node]

_SOURCE, _SINK = ("source", ""), ("sink", "")
_UNLIMITED = 10**6


class Network:
    """Each area is an edge from an "in" node to an "out" node, with its points as capacity."""

    def __init__(
        self, links: Mapping[str, Sequence[str]], points: Mapping[str, int], ends: Iterable[str]
    ) -> None:
        self._capacity: dict[Node, dict[Node, int]] = defaultdict(dict)
        self._edges: list[Edge] = []
        manned = [area for area in links if points.get(area, 0) > 0]
        for area in ends:
            self._add_edge(("out", area), _SINK, _UNLIMITED)
        for area in manned:
            self._add_edge(("in", area), ("out", area), points[area])
            for onward in links[area]:
                if onward in manned:
                    self._add_edge(("out", area), ("in", onward), _UNLIMITED)

    def offer(self, origin: str, count: int, areas: Iterable[str]) -> None:
        self._add_edge(_SOURCE, ("origin", origin), count)
        for area in areas:
            self._add_edge(("origin", origin), ("in", area), _UNLIMITED)

    def send(self, origin: str, way: Sequence[str], most: int) -> int:
        """Send as much as will go through exactly these areas."""
        return self._push(_edges(origin, way), most)

    def fill(self) -> int:
        """Send all else that can go, shortest ways first. No origin ends up sending less."""
        sent = 0
        while path := self._path(lambda start, end: self._capacity[start][end]):
            sent += self._push(path, _UNLIMITED)
        return sent

    def trace(self) -> "Trace":
        return Trace(self, {(start, end): self._capacity[end][start] for start, end in self._edges})

    def _add_edge(self, start: Node, end: Node, width: int) -> None:
        self._capacity[start][end] = width
        self._capacity[end][start] = 0
        self._edges.append((start, end))

    def _push(self, path: Sequence[Edge], most: int) -> int:
        amount = min(most, *(self._capacity[start].get(end, 0) for start, end in path))
        for start, end in path if amount else ():
            self._capacity[start][end] -= amount
            self._capacity[end][start] += amount
        return amount

    def _path(self, width: Callable[[Node, Node], int]) -> list[Edge]:
        def extend(path: list[Edge], here: Node, there: Node) -> list[Edge] | None:
            return [*path, (here, there)] if width(here, there) else None

        starts: dict[Node, list[Edge]] = {_SOURCE: []}
        return breadth_first(starts, self._capacity.__getitem__, extend, _SINK).get(_SINK, [])


class Trace:
    """A finished flow, to be taken apart into ways."""

    def __init__(self, network: Network, flow: dict[Edge, int]) -> None:
        self._network, self._flow = network, flow

    def take(self, origin: str, way: Sequence[str], most: int) -> int:
        return self._take(_edges(origin, way), most)

    def rest(self) -> Iterator[tuple[str, tuple[str, ...], int]]:
        while path := self._network._path(lambda start, end: self._flow.get((start, end), 0)):
            way = tuple(name for _, (role, name) in path if role == "in")
            yield path[0][1][1], way, self._take(path, _UNLIMITED)

    def _take(self, path: Sequence[Edge], most: int) -> int:
        amount = min(most, *(self._flow.get(edge, 0) for edge in path))
        for edge in path if amount else ():
            self._flow[edge] -= amount
        return amount


def _edges(origin: str, way: Sequence[str]) -> list[Edge]:
    gates = [(role, area) for area in way for role in ("in", "out")]
    return list(pairwise([_SOURCE, ("origin", origin), *gates, _SINK]))
