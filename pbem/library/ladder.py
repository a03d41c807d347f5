"""Ratings from the games that count, through openskill. docs/library.md gives the method."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations

from msgspec.structs import replace

from pbem.library.summary import Player, Result, Summary

AVERAGE = 1500
"""Added for show. Inside, a newcomer is 0, so that a team gains nothing by its size."""

# openskill's own proportions, on a scale that reads like Elo's.
_NEWCOMER, _NEW_SIDE = 250.0, 125.0
_BETA, _TAU = 125.0, 2.5
_POINTS = {Result.WON: 1.0, Result.DREW: 0.5, Result.LOST: 0.0, None: 0.0}
_FORKED = "Its host signed two different histories of it."


@dataclass
class Rating:
    mean: float = 0.0
    deviation: float = _NEWCOMER
    results: Counter[Result | None] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.results.total()


@dataclass(frozen=True)
class Step:
    """What one game did to one member's rating."""

    mean: float
    deviation: float
    change: float


@dataclass(frozen=True, order=True)
class Team:
    """A side, or a partnership of them. An edition of the rules has a balance of its own."""

    scenario: str
    edition: int
    sides: tuple[str, ...]
    name: str = field(compare=False)


class Ladder:
    def __init__(self, games: Iterable[Summary]) -> None:
        self.games = sorted((each for each in games if not each.unrated), key=lambda g: g.order)
        self.members: dict[str, Rating] = defaultdict(Rating)
        self.teams: dict[Team, Rating] = defaultdict(lambda: Rating(deviation=_NEW_SIDE))
        """What playing each is worth. It is rated as one more partner of whoever plays it."""
        self.steps: dict[str, dict[str, Step]] = defaultdict(dict)
        """By member, and then by game."""
        for game in self.games:
            self._rate(game)
        self.places = self._places()
        """By member, the best first."""

    def _places(self) -> dict[str, int]:
        """By the lower end of each rating, so that one lucky game does not top the ladder."""
        order = sorted((round(r.deviation - r.mean, 1), who) for who, r in self.members.items())
        shared: dict[float, int] = {}
        return {who: shared.setdefault(end, place) for place, (end, who) in enumerate(order, 1)}

    def _rate(self, game: Summary) -> None:
        lineups = [self._lineup(game, team) for team in game.teams]
        before = {player.side: self.members[player.member or ""].mean for player in game.players}
        # Each pair of teams is a match, and all are rated from where the game found them.
        changes = [each for pair in combinations(lineups, 2) for each in _match(*pair)]
        for rating, by_mean, by_deviation in changes:
            rating.mean += by_mean / (len(lineups) - 1)
            rating.deviation += by_deviation / (len(lineups) - 1)
        for lineup in lineups:
            lineup.ratings[-1].results[lineup.result] += 1
        for player in game.players:
            rating = self.members[member := player.member or ""]
            rating.results[player.result] += 1
            change = rating.mean - before[player.side]
            self.steps[member][game.id] = Step(rating.mean, rating.deviation, change)

    def _lineup(self, game: Summary, sides: tuple[str, ...]) -> "_Lineup":
        players = [player for player in game.players if player.side in sides]
        team = self.teams[Team(game.scenario, game.edition, sides, game.team_name(sides))]
        return _Lineup(players, [*(self.members[each.member or ""] for each in players), team])


@dataclass(frozen=True)
class _Lineup:
    players: list[Player]
    ratings: list[Rating]
    """Each player's, and last their side's."""

    @property
    def result(self) -> Result | None:
        return max((player.result for player in self.players), key=_POINTS.__getitem__)


def _match(one: _Lineup, other: _Lineup) -> Iterable[tuple[Rating, float, float]]:
    """Each rating, with the change to its mean and to its deviation.

    Releases of openskill disagree about ties, and 6.1.3 gives a favourite more for one. So it is
    asked only for a win and a loss. A draw lies half-way, which is what the model says of it.
    """
    (one_won, other_lost), (other_won, one_lost) = _win(one, other), _win(other, one)
    for lineup, rival, won, lost in (
        (one, other, one_won, one_lost),
        (other, one, other_won, other_lost),
    ):
        lead = _POINTS[lineup.result] - _POINTS[rival.result]
        score = 0.5 if lead == 0 else float(lead > 0)
        scores = [*(0.0 if player.has_conceded else score for player in lineup.players), score]
        outcomes = zip(lineup.ratings, scores, won, lost, strict=True)
        for rating, share, (best, deviation), (worst, _) in outcomes:
            yield rating, worst + share * (best - worst) - rating.mean, deviation - rating.deviation


def _win(winner: _Lineup, loser: _Lineup) -> list[list[tuple[float, float]]]:
    """The means and deviations afterwards."""
    from openskill.models import BradleyTerryFull  # A club with no rated game never needs it.

    # The usual gamma damps learning for games of many teams, and here there are only ever two.
    model = BradleyTerryFull(beta=_BETA, tau=_TAU, gamma=lambda *_: 1.0)
    teams = [[model.rating(r.mean, r.deviation) for r in each.ratings] for each in (winner, loser)]
    return [[(each.mu, each.sigma) for each in team] for team in model.rate(teams)]


def mark_forks(games: Iterable[Summary]) -> list[Summary]:
    """The same games in the ladder's order, with any that has two histories marked as unrated."""
    ordered = sorted(games, key=lambda game: game.order)
    histories = Counter(game.terms_digest for game in ordered)
    return [
        replace(game, unrated=(*game.unrated, _FORKED))
        if histories[game.terms_digest] > 1
        else game
        for game in ordered
    ]
