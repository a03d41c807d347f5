"""Short games between members, as archives and as summaries."""

import hashlib
from itertools import count

from pbem import Host, Seat
from pbem.envelope.keys import Keys
from pbem.library.summary import Player, Result, Summary
from pbem.record.members import member_id
from pbem.seat.joining import read_invitation, take_seat
from pbem.storage.folder import Folder
from pbem.storage.layout import SEAT_FILE
from tests.table import Table

_serial = count(1)


def keys_of(member):
    return Keys.derive(hashlib.sha256(member.encode()).digest(), "member")


def id_of(member):
    return member_id(keys_of(member).public.signing)


class Members(Table):
    """Each side in turn goes to a member, as `NAME` or `NAME/WHICH`, or to None for a guest."""

    def __init__(self, root, *members, scenario="coral-sea", **terms):
        self.root, self.seats = root, {}
        self.host = Host.new(root / "host", scenario, **{"rated": True, **terms})
        self.invitations = {file.parent.name: file for file in self.host.outbox()}
        for side, member in zip(self.host.status().sides, members, strict=True):
            self.seat(side, member, self.invitations[side])
        self.run()

    def seat(self, side, member, invitation):
        name, keys = (member.partition("/")[0], keys_of(member)) if member else ("Guest", None)
        folder = Folder(self.root / (f"new-{side}" if side in self.seats else side), SEAT_FILE)
        take_seat(folder, *read_invitation(invitation), name, Keys.generate(), keys)
        self.seats[side] = Seat(folder.path)
        self.send(side, self.seats[side].outbox()[0])

    def resigned_by(self, *sides):
        for side in sides:
            self.send(side, self.seats[side].resign("Enough"))
        if not self.host.status().over:
            self.run()
        return self.export()

    def export(self):
        return self.host.export(self.root / "archive.zip")


def summary(*results, scenario="duel", teams=None, **facts):
    """A rated game that comes after all those before. A result is as `Ann won` or `Bo resigned`."""
    number, sides = next(_serial), "abcd"[: len(results)]
    players = tuple(
        Player(
            side=side,
            name=name,
            fingerprint="",
            member=name,
            result=Result.LOST if result == "resigned" else Result(result),
            has_conceded=result == "resigned",
        )
        for side, (name, result) in zip(sides, map(str.split, results), strict=True)
    )
    usual = {"id": f"game-{number}", "terms_digest": str(number), "signed_time": number}
    return Summary(
        **(usual | {"edition": 1} | facts),
        game="game",
        rules=scenario,
        scenario=scenario,
        title=scenario,
        sides={side: side.upper() for side in sides},
        teams=tuple(map(tuple, teams or sides)),
        players=players,
        result="",
        exchanges=1,
    )
