"""Which of a side's views still count."""

from collections.abc import Iterable, Sequence

from pbem.engine.rules import AnyView


def history(views: Iterable[AnyView]) -> Sequence[AnyView]:
    """A side's views, less those that a re-run took the place of."""
    kept: list[AnyView] = []
    for view in views:
        if view.is_rerun:
            # It replaces the last exchange that was played, and so any rulings since.
            while kept and kept[-1].is_unplayed:
                kept.pop()
            del kept[-1:]
        kept.append(view)
    return kept
