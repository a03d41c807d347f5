"""The most cargo that a sea of convoy points can carry: a maximum flow.

Importing networkx would double the time that `pbem check` takes, and it does not promise which of
several equal flows it gives. The tests use it to check this routine.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import pairwise

Widths = list[dict[int, int]]
"""For each node, how much can go to each of its neighbours."""

_SOURCE, _SINK = 0, 1
_UNLIMITED = 10**6


class Network:
    """Each manned area is an edge from one node to the next, with its points as capacity."""

    def __init__(
        self, links: Mapping[str, Sequence[str]], points: Mapping[str, int], ends: Iterable[str]
    ) -> None:
        manned = [area for area in links if points.get(area, 0) > 0]
        self._entrances = {area: 2 + 2 * number for number, area in enumerate(manned)}
        self._origins: dict[str, int] = {}
        self._room: Widths = [{} for _ in range(2 + 2 * len(manned))]
        self._edges: list[tuple[int, int]] = []
        for area in ends:
            if area in self._entrances:
                self._add_edge(self._entrances[area] + 1, _SINK, _UNLIMITED)
        for area, entrance in self._entrances.items():
            self._add_edge(entrance, entrance + 1, points[area])
            self._lead_into(entrance + 1, links[area])

    def offer(self, origin: str, count: int, areas: Iterable[str]) -> None:
        node = self._origins[origin] = len(self._room)
        self._room.append({})
        self._add_edge(_SOURCE, node, count)
        self._lead_into(node, areas)

    def send(self, origin: str, way: Sequence[str], most: int) -> int:
        """Send as much as will go through exactly these areas."""
        return self._push(self.path(origin, way), most) if most else 0

    def fill(self) -> int:
        """Send all else that can go, shortest ways first. No origin ends up sending less."""
        sent = 0
        while path := _shortest_path(self._room):
            sent += self._push(path, _UNLIMITED)
        return sent

    def without(self, area: str) -> "Network":
        """A copy of a network that has carried nothing yet, with one area closed."""
        other = copy(self)
        other._room = [dict(widths) for widths in self._room]
        if (entrance := self._entrances.get(area)) is not None:
            other._room[entrance][entrance + 1] = 0
        return other

    def trace(self) -> "Trace":
        flow: Widths = [{} for _ in self._room]
        for start, end in self._edges:
            if amount := self._room[end][start]:
                flow[start][end] = amount
        return Trace(self, flow)

    def path(self, origin: str, way: Sequence[str]) -> list[int]:
        """Empty if the cargo cannot be loaded there, or an area has no points."""
        path = [_SOURCE, self._origins[origin]]
        if self._entrances.get(way[0]) not in self._room[path[-1]]:
            return []
        for area in way:
            if (entrance := self._entrances.get(area)) is None:
                return []
            path += entrance, entrance + 1
        return [*path, _SINK]

    def names(self) -> dict[int, str]:
        """Of the origins, and of the nodes by which areas are entered."""
        return {node: name for name, node in (*self._origins.items(), *self._entrances.items())}

    def _lead_into(self, start: int, areas: Iterable[str]) -> None:
        for area in areas:
            if area in self._entrances:
                self._add_edge(start, self._entrances[area], _UNLIMITED)

    def _add_edge(self, start: int, end: int, width: int) -> None:
        self._room[start][end] = width
        self._room[end][start] = 0
        self._edges.append((start, end))

    def _push(self, path: Sequence[int], most: int) -> int:
        if amount := _use_up(self._room, path, most):
            for start, end in pairwise(path):
                self._room[end][start] += amount
        return amount


class Trace:
    """A finished flow, to be taken apart into ways."""

    def __init__(self, network: Network, flow: Widths) -> None:
        self._network, self._flow = network, flow

    def take(self, origin: str, way: Sequence[str], most: int) -> int:
        return _use_up(self._flow, self._network.path(origin, way), most) if most else 0

    def rest(self) -> Iterator[tuple[str, tuple[str, ...], int]]:
        names = self._network.names()
        while path := _shortest_path(self._flow):
            origin, *way = [names[node] for node in path if node in names]
            yield origin, tuple(way), _use_up(self._flow, path, _UNLIMITED)


def _use_up(widths: Widths, path: Sequence[int], most: int) -> int:
    """Narrow a path by as much as its narrowest edge allows, and give that amount."""
    for start, end in pairwise(path):
        if (width := widths[start].get(end, 0)) < most:
            most = width
    if not (path and most):
        return 0
    for start, end in pairwise(path):
        widths[start][end] -= most
    return most


def _shortest_path(widths: Widths) -> list[int]:
    """From source to sink, earlier edges winning ties. The engine's search is too slow for this."""
    came_from, queue = {_SOURCE: _SOURCE}, [_SOURCE]
    for here in queue:
        if widths[here].get(_SINK):
            path = [_SINK, here]
            while path[-1] != _SOURCE:
                path.append(came_from[path[-1]])
            return path[::-1]
        for there, width in widths[here].items():
            if width and there not in came_from:
                came_from[there] = here
                queue.append(there)
    return []
