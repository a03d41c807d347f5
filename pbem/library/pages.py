"""The site's pages, all written from the games' summaries."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from pbem.engine.prose import counted
from pbem.library.collection import Collection
from pbem.library.ladder import AVERAGE, Ladder, Rating, Step, mark_forks
from pbem.library.members import members_of
from pbem.library.ratings_file import ratings_json
from pbem.library.summary import Summary

_GRAPH_WIDTH, _GRAPH_HEIGHT, _GRAPH_MARGIN = 640, 180, 44


class Verifier(NamedTuple):
    """pbem's own page, which checks an archive in the visitor's browser."""

    address: str
    """As seen from a game's page."""
    site: str
    """The library's folder, as seen from there."""


def write_pages(
    collection: Collection, verifier: Verifier | None, *, is_club: bool = False
) -> None:
    """In an order that is safe while the site is being served."""
    games = mark_forks(collection.games)
    members, overall = members_of(games), Ladder(games)
    # Read backwards, so that a newcomer's file cannot rename a scenario.
    titles = dict(sorted({game.scenario: game.title for game in reversed(games)}.items()))
    by_scenario = {
        name: ladder
        for name in titles
        if (ladder := Ladder(game for game in games if game.scenario == name)).games
    }
    ladders = {"": overall, **by_scenario}
    shared = {"members": members, "titles": titles, "ladders": ladders, "is_club": is_club}

    def write(name: str, template: str, **context: Any) -> None:
        root = "../" * name.count("/")
        collection.write(name, render(template, root=root, **shared, **context))

    static = files("pbem.library") / "static"
    sheets = (files("pbem.templates") / "report.css", static / "library.css")
    collection.write("library.css", "".join(each.read_text("utf-8") for each in sheets))
    collection.write("search.js", (static / "search.js").read_text("utf-8"))
    collection.write_bundle()
    for game in games:
        has_replay = collection.has_replay(game)
        write(f"games/{game.id}.html", "game", game=game, has_replay=has_replay, verifier=verifier)
    for member in members.values():
        graph = _graph(list(overall.steps.get(member.id, {}).values()))
        write(f"members/{member.id}.html", "member", member=member, graph=graph)
    collection.write("ratings.json", ratings_json(overall, by_scenario, members))
    write("ladder.html", "ladder")
    newest_first = sorted(games, key=lambda game: (game.date, game.order), reverse=True)
    write("index.html", "index", games=newest_first, side_names=_side_names(games))
    for pattern in ("games/*.html", "games/*.json", "replays/*.html"):
        collection.remove_all_but(pattern, {game.id for game in games})
    collection.remove_all_but("members/*.html", set(members))


def render(template: str, **context: Any) -> str:
    return _environment().get_template(f"{template}.html.j2").render(context)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("pbem.library"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters |= {
        "counted": counted,
        "rating": lambda mean: round(AVERAGE + mean),
        "signed": lambda number: f"{round(number):+}".replace("-", "\N{MINUS SIGN}"),
        "moment": _moment,
        "span": _span,
    }
    return environment


def _side_names(games: Iterable[Summary]) -> list[str]:
    return sorted({game.sides[side] for game in games for side in game.winners})


def _moment(seconds: int) -> str:
    """A player's clock can say anything."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M UTC")
    return "a time far in the future"


def _span(ratings: Iterable[Rating | Step]) -> tuple[float, float]:
    """The lowest end of any of these ratings, and the distance from there to the highest."""
    ends = [each.mean + sign * each.deviation for each in ratings for sign in (-1, 1)]
    return min(ends), max(ends) - min(ends)


def _graph(steps: Sequence[Step]) -> dict[str, Any] | None:
    """A rating from game to game, starting as a newcomer, in the band of its uncertainty."""
    if not steps:
        return None
    points: list[Rating | Step] = [Rating(), *steps]
    low, height = _span(points)

    def y(mean: float) -> float:
        return round(_GRAPH_HEIGHT - 8 - (mean - low) / height * (_GRAPH_HEIGHT - 16), 1)

    def line(sign: int) -> list[str]:
        apart = (_GRAPH_WIDTH - _GRAPH_MARGIN - 4) / len(steps)
        return [
            f"{_GRAPH_MARGIN + number * apart:.1f},{y(each.mean + sign * each.deviation)}"
            for number, each in enumerate(points)
        ]

    levels = range(-(-int(low) // 200) * 200, int(low + height) + 1, 200)
    return {
        "size": (_GRAPH_WIDTH, _GRAPH_HEIGHT, _GRAPH_MARGIN),
        "line": " ".join(line(0)),
        "band": " ".join([*line(1), *reversed(line(-1))]),
        "levels": [(level, y(level)) for level in levels],
    }
