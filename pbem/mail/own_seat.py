"""The seat of a host who also plays. It lies inside the host's folder, and needs no post."""

from pathlib import Path

from pbem.envelope.armour import find_blocks
from pbem.host.correspondence import HostCorrespondence
from pbem.record.letters import unseal
from pbem.seat.correspondence import SeatCorrespondence
from pbem.seat.seat import Seat
from pbem.storage.layout import SEAT_FILE
from pbem.storage.postbag import Postbag


def take_own_seat(folder: Path, now: int) -> Path | None:
    """Join the side that the terms give to the host, if there is one, and say where its seat is."""
    host = HostCorrespondence(folder)
    carry(host, now)
    return folder / host.own_side if host.own_side else None


def carry(host: HostCorrespondence, now: int) -> list[str]:
    """Pass files both ways until none is left, and say what the seat and the host made of them."""
    if host.own_side is None:
        return []
    folder = host.folder.path / host.own_side
    if not (folder / SEAT_FILE).exists():
        invitation = min((host.folder.path / "outbox" / host.own_side).glob("*invitation*"))
        Seat.join(folder, invitation, name=host.name)
    seat = SeatCorrespondence(folder)
    said: list[str] = []
    while True:
        to_seat = _hand_over(host, seat, host.own_side, now)
        to_host = _hand_over(seat, host, None, now)
        if to_seat is None and to_host is None:
            return said
        said += [*(to_seat or ()), *(to_host or ())]


def _hand_over(
    sender: HostCorrespondence | SeatCorrespondence,
    reader: HostCorrespondence | SeatCorrespondence,
    recipient: str | None,
    now: int,
) -> list[str] | None:
    """What the reader said of each file, or None if there was nothing to carry."""
    postbag, said = Postbag(sender.folder), []
    bundles = [each for each in postbag.unsent() if recipient in (None, each.recipient)]
    for bundle in bundles:
        for item in sender.cover(bundle, now, None).items:
            if item.kind != "invitation":
                opened = unseal(find_blocks(item.armour.encode())[0], reader.folder.keys, "us")
                if delivery := reader.take_in(opened, f"{bundle.id} {item.path.name}"):
                    said.append(delivery.text)
                    said += [f"Wrote {p}" for p in delivery.wrote if p.suffix != ".pbem"]
        postbag.mark_sent(bundle, now)
    return said if bundles else None
