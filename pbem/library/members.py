"""Each member as the archives show them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pbem.library.summary import Player, Summary

_SHORTEST_TAG = 4


@dataclass
class Member:
    id: str
    name: str = ""
    """The one that they gave in their latest game."""
    tag: str = ""
    """As much of the id as tells them from all the others. Names can be alike, or only look it."""
    seats: list[tuple[Summary, Player]] = field(default_factory=list)

    @property
    def deadlines(self) -> int:
        return sum(player.deadlines for _, player in self.seats)

    @property
    def met(self) -> int:
        return self.deadlines - sum(player.missed for _, player in self.seats)


def members_of(games: Sequence[Summary]) -> dict[str, Member]:
    """From games in the ladder's order."""
    members: dict[str, Member] = {}
    for game in games:
        for player in game.players:
            if player.member:
                member = members.setdefault(player.member, Member(player.member))
                member.name, member.tag = player.name, player.member[:_SHORTEST_TAG]
                member.seats.append((game, player))
    for one, other in pairwise(members[each] for each in sorted(members)):
        for member, neighbour in ((one, other), (other, one)):
            while neighbour.id.startswith(member.tag):
                member.tag = member.id[: len(member.tag) + 1]
    return members
