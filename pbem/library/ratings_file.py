"""ratings.json. It holds only what was signed, so the same games give the same bytes."""

from collections.abc import Mapping

import msgspec

from pbem.library.ladder import AVERAGE, Ladder, Rating
from pbem.library.members import Member
from pbem.library.summary import Result


def ratings_json(
    overall: Ladder, by_scenario: Mapping[str, Ladder], members: Mapping[str, Member]
) -> bytes:
    def table(ladder: Ladder) -> dict[str, object]:
        return {
            "games": [game.id for game in ladder.games],
            "members": [
                {"place": place, "member": member, "name": members[member].name}
                | _figures(ladder.members[member], AVERAGE)
                for member, place in ladder.places.items()
            ],
            "sides": [
                {"scenario": team.scenario, "edition": team.edition, "sides": team.sides}
                | _figures(ladder.teams[team], 0)
                for team in sorted(ladder.teams)
            ],
        }

    scenarios = {name: table(ladder) for name, ladder in by_scenario.items()}
    ratings = {"overall": table(overall), "scenarios": scenarios}
    return msgspec.json.format(msgspec.json.encode(ratings)) + b"\n"


def _figures(rating: Rating, average: int) -> dict[str, float]:
    """Rounded, since machines can differ in the last bit of a float."""
    return {
        # Adding 0.0 turns a negative zero into a plain one.
        "rating": round(average + rating.mean, 1) + 0.0,
        "uncertainty": round(rating.deviation, 1),
        **{result.value: rating.results[result] for result in Result},
    }
