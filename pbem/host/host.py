"""The host's operations."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pbem.envelope.armour import Block
from pbem.errors import Refusal
from pbem.host import catching_up, pauses, rulings
from pbem.host.computer_orders import think_ahead
from pbem.host.intake import open_block, take_in
from pbem.host.links import open_links
from pbem.host.new_game import NewGame, create_game
from pbem.host.outgoing import archive
from pbem.host.reminders import send_again
from pbem.host.status import HostStatus, host_status
from pbem.host.steps import Step, take_step
from pbem.host.store import HostStore
from pbem.host.umpire_view import write_umpire_view
from pbem.host.waiting import Awaited, waiting
from pbem.record.delivery import Delivery, deliver
from pbem.record.schedule import Schedule, read_duration, read_moment, spell_moment
from pbem.storage.files import Incoming, write_public_file
from pbem.storage.folder import Folder
from pbem.storage.layout import HOST_FILE, is_host, url_of_club


@dataclass(frozen=True)
class Look:
    step: Step
    files: list[Path]
    """The umpire's page, the state, and the state before the last exchange that was played."""


class Host:
    """A game master's folder for one game."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder)
        if not is_host(self.folder):
            raise Refusal(f"{folder} is a player's seat.", "Name the host's folder instead.")
        self._folder = Folder(self.folder, HOST_FILE)

    @classmethod
    def new(
        cls,
        folder: str | Path,
        scenario: str | Path,
        *,
        players: Mapping[str, str] | None = None,
        options: Mapping[str, object] | None = None,
        name: str = "Game master",
        host_plays: str | None = None,
        two_step: bool = False,
        schedule: Schedule | None = None,
        missed_turn: str | None = None,
        forfeit_after: int | None = None,
        claim_after: int | None = None,
        holiday_days: int = 0,
        battle_days: int | None = None,
        published: bool = False,
        rated: bool = False,
        operator_plays: Iterable[str] = (),
    ) -> Self:
        """Make the folder, with an invitation for each side. A rated game is published."""
        from pbem.catalog import load_scenario

        rules = load_scenario(scenario, options)
        asked = NewGame(
            name=name,
            players=players or {},
            host_plays=host_plays,
            two_step=two_step,
            schedule=schedule,
            missed_turn=missed_turn,
            forfeit_after=forfeit_after,
            claim_after=claim_after,
            holiday_days=holiday_days,
            battle_days=battle_days,
            published=published,
            rated=rated,
            operator_plays=tuple(operator_plays),
        )
        create_game(Folder(Path(folder), HOST_FILE), rules, asked)
        return cls(folder)

    def submit(self, file: Incoming) -> list[Delivery]:
        """Take in every letter in a file, and write a receipt for each that a player signed."""

        def one_letter(block: Block) -> Delivery:
            with self._store() as store:
                return take_in(store, open_block(store, block))

        return deliver(file, one_letter)

    def run(self, *, force: bool = False) -> Step:
        """Take the next step. With `force`, apply the policy for missed turns and do not wait."""
        think_ahead(self._store)
        with self._store() as store:
            is_behind = store.is_recovering and waiting(store).what is Awaited.RECOVERY_REPLIES
            if force and not is_behind:
                _refuse_in_agreed_time(store)
            return (catching_up.catch_up if is_behind else take_step)(store, force=force)

    def recover(self, *, abandon: bool = False) -> Step:
        """In a folder that was restored from any copy: ask the players where the game stands.

        With `abandon`, give up on what was lost and go on from this folder's own history.
        """
        with self._store() as store:
            return catching_up.abandon(store) if abandon else catching_up.recover(store)

    def status(self) -> HostStatus:
        with self._store() as store:
            return host_status(store, int(time.time()))

    def export(self, file: str | Path) -> Path:
        """Write the archive of a finished game."""
        with self._store() as store:
            if store.outcome is None:
                cause = "The game is still on, and its archive would show every secret."
                raise Refusal(cause, "Export it when it is over.")
            return write_public_file(Path(file), archive(store))

    def outbox(self) -> list[Path]:
        """Every file that was ever posted, oldest first. Any that is missing is written again."""
        return self._folder.restore_outbox()

    def invite(self, side: str) -> Path:
        """Issue a new invitation for a side that is not yet in the game, voiding the old one."""
        with self._store() as store:
            return rulings.reinvite(store, side)

    def links(self) -> dict[str, str]:
        """Each open invitation as a link, for a game that lies in a club's folder."""
        if url_of_club(self.folder.absolute().parent) is None:
            remedy = "Put it in the folder that `pbem serve` serves, once that has been started."
            raise Refusal(f"{self.folder} is not in a club.", remedy)
        with self._store() as store:
            return open_links(store)

    def remind(self) -> dict[str, Path]:
        """Post a reminder, with whatever it must answer, to each side that the game waits for."""
        with self._store() as store:
            sent = {s: send_again(store, s, "reminder") for s in waiting(store).missing}
        return {side: file for side, file in sent.items() if file}

    def set_address(self, side: str, address: str) -> list[Path]:
        """Change where a side's mail goes, and post again what it may have missed."""
        with self._store() as store:
            return rulings.change_address(store, side, address)

    def pause(self, *, until: str | None = None, now: float | None = None) -> dict[str, Path]:
        """Stop the clock, and the running of exchanges by `pbem mail`.

        A pass resumes it at `until`: a date such as `2027-01-10`, or a time such as `2 weeks`.
        """
        with self._store() as store:
            moment = int(now or time.time())
            end = read_moment(until, moment, store.terms.zone) if until else None
            return pauses.pause(store, moment, until=end)

    def resume(self, *, now: float | None = None) -> dict[str, Path]:
        with self._store() as store:
            return pauses.resume(store, int(now or time.time()))

    def extend(self, duration: str, *, now: float | None = None) -> dict[str, Path]:
        """Put the current deadline back by a time such as `2 days`."""
        with self._store() as store:
            return pauses.extend(store, read_duration(duration), int(now or time.time()))

    def undo_extension(self, *, now: float | None = None) -> dict[str, Path]:
        """Take back the latest extension of the current deadline."""
        with self._store() as store:
            return pauses.undo_extension(store, int(now or time.time()))

    def look(self, reason: str) -> Look:
        """Write out every secret of the game, and tell the sides that this was done."""
        with self._store() as store:
            step, now, before = rulings.look(store, reason)
            rules = store.rules
        # Only once the look is safely on the record.
        return Look(step, write_umpire_view(self.folder / "look", rules, now, before))

    def amend(
        self,
        reason: str,
        values: Mapping[str, Any] | None = None,
        *,
        remove: Iterable[str] = (),
        state: Any = None,
    ) -> Step:
        """Change the state, by paths or by an edited copy of it. This closes the open exchange."""
        with self._store() as store:
            return rulings.amend(store, reason, rulings.read_changes(values or {}, remove), state)

    def rerun(
        self,
        reason: str,
        values: Mapping[str, Any] | None = None,
        *,
        remove: Iterable[str] = (),
        state: Any = None,
        afresh: bool = False,
    ) -> Step:
        """Play the last exchange again with its orders and dice, amending where it started from."""
        with self._store() as store:
            changes = rulings.read_changes(values or {}, remove)
            return rulings.rerun(store, reason, changes, state, afresh=afresh)

    def settle(self, side: str, reason: str, *, battle: int | None = None) -> Step:
        """Rule for this side in a disputed battle. Give its number if several are."""
        with self._store() as store:
            return rulings.settle(store, side, reason, battle)

    def replace(self, side: str, reason: str, *, address: str | None = None) -> Step:
        """Revoke a side's keys and invite a player to it. `run` seats them once they answer."""
        with self._store() as store:
            return rulings.replace_player(store, side, reason, address)

    def hand_over(self, side: str, reason: str, *, level: str = "normal") -> Step:
        """Let the computer play a side from now on, or from the start if the game has not begun."""
        with self._store() as store:
            return rulings.hand_over(store, side, reason, level)

    def end(self, reason: str, winners: Iterable[str] = ()) -> Step:
        with self._store() as store:
            return rulings.end(store, reason, winners)

    @contextmanager
    def _store(self) -> Iterator[HostStore]:
        with self._folder.transaction() as db:
            yield HostStore(self._folder, db)


def _refuse_in_agreed_time(store: HostStore) -> None:
    wait = waiting(store)
    if (wait.missing or wait.drafts) and (until := pauses.protected_until(store)) > time.time():
        when = spell_moment(until, store.terms.zone)
        raise Refusal(
            f"By a holiday or the players' agreement, nobody is late before {when}.",
            "Wait until then, or until everyone is in.",
        )
