"""Two searches over any graph. Each says how it breaks ties, since outcomes depend on that."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from typing import Any, TypeVar

Node = TypeVar("Node", bound=Hashable)
Way = TypeVar("Way")
Reached = TypeVar("Reached", bound=tuple[Any, ...])


def breadth_first(
    starts: Mapping[Node, Way],
    neighbours: Callable[[Node], Iterable[Node]],
    extend: Callable[[Way, Node, Node], Way | None],
    goal: Node | None = None,
) -> dict[Node, Way]:
    """The way of fewest steps to each node, nearest first, stopping at the goal if there is one.

    A way is whatever the caller keeps, such as a path or a length. `extend(way, here, there)` adds
    a step to one, or gives None if that step is barred. Earlier starts and neighbours win ties.
    """
    ways, queue = dict(starts), list(starts)
    for here in queue:
        if goal in ways:
            break
        so_far = ways[here]
        for there in neighbours(here):
            if there not in ways and (way := extend(so_far, here, there)) is not None:
                ways[there] = way
                queue.append(there)
    return ways


def cheapest_first(
    starts: Iterable[Reached], onward: Callable[[Reached], Iterable[Reached]]
) -> Iterator[Reached]:
    """Each node once, as the lowest tuple that reaches it, lowest first.

    A tuple is `(cost, node, ...)`, so ties go to the lower node and then to whatever follows it.
    """
    queue, done = sorted(starts), set()
    while queue:
        best = heappop(queue)
        if best[1] not in done:
            done.add(best[1])
            yield best
            for further in onward(best):
                if further[1] not in done:
                    heappush(queue, further)
