"""The host's operations."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Self

from pbem import catalog
from pbem.engine.prose import listed
from pbem.engine.scenario import HOST
from pbem.engine.view import Outcome
from pbem.envelope.armour import Block
from pbem.errors import Refusal
from pbem.host.exchanges import close_exchange, expected_sides, waiting_for
from pbem.host.founding import found_game
from pbem.host.intake import take_in
from pbem.host.store import HostStore
from pbem.record.archive import Archive, Manifest, OpenedExchange
from pbem.record.delivery import Delivery, deliver
from pbem.storage.files import Incoming, write_file
from pbem.storage.folder import Folder
from pbem.storage.layout import HOST_FILE, is_host


@dataclass(frozen=True)
class HostStatus:
    game: str
    scenario: str
    sides: list[str]
    exchange: int
    """The one that is open, with 0 for joining; once the game is over, the last."""
    over: bool
    outcome: Outcome | None
    waiting_for: list[str]
    players: dict[str, str]
    """The display name of each side that has joined."""
    addresses: dict[str, str]
    fingerprint: str


@dataclass(frozen=True)
class Played:
    exchange: int
    absent: list[str]
    outcome: Outcome | None
    reports: dict[str, Path]
    """The file to send to each side."""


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
        host_plays: str | None = None,
        name: str = "Game master",
    ) -> Self:
        """Make the folder, with an invitation in `outbox/SIDE` for each side."""
        rules = catalog.load_scenario(scenario, options)
        found_game(Folder(Path(folder), HOST_FILE), rules, players or {}, host_plays, name)
        return cls(folder)

    def submit(self, file: Incoming) -> list[Delivery]:
        """Take in every letter in a file, and write a receipt for each that a player signed."""

        def one_letter(block: Block) -> Delivery:
            with self._store() as store:
                return take_in(store, block)

        return deliver(file, one_letter)

    def run(self, *, force: bool = False) -> Played:
        """Start the game or play the open exchange. With `force`, late sides are not waited for."""
        with self._store() as store:
            exchange, missing = store.open_exchange, waiting_for(store)
            _refuse_unless_ready(store, missing, force=force)
            reports = close_exchange(store)
            return Played(exchange, missing, _outcome(store), reports)

    def status(self) -> HostStatus:
        with self._store() as store:
            outcome = _outcome(store)
            return HostStatus(
                game=store.terms.game,
                scenario=store.rules.scenario.name,
                sides=list(store.sides),
                exchange=store.open_exchange - bool(outcome),
                over=outcome is not None,
                outcome=outcome,
                waiting_for=waiting_for(store),
                players={side: party.name for side, party in store.roster().items()},
                addresses=store.addresses(),
                fingerprint=store.terms.host.keys.fingerprint,
            )

    def export(self, file: str | Path) -> Path:
        """Write the archive of a finished game."""
        with self._store() as store:
            if _outcome(store) is None:
                raise Refusal(
                    "The game is still on, and its archive would show every secret.",
                    "Export it when it is over.",
                )
            content = _archive(store).as_zip()
        path = Path(file)
        if path.exists() and not (path.is_file() and path.read_bytes() == content):
            raise Refusal(f"{path} already exists.", "Name a new file, or remove that one.")
        write_file(path, content)
        path.chmod(0o644)
        return path

    def outbox(self) -> list[Path]:
        """Every file that was ever posted, oldest first. Any that is missing is written again."""
        return self._folder.restore_outbox()

    @contextmanager
    def _store(self) -> Iterator[HostStore]:
        with self._folder.transaction() as db:
            yield HostStore(self._folder, db)


def _outcome(store: HostStore) -> Outcome | None:
    latest = store.latest_exchange()
    return latest.outcome if latest else None


def _refuse_unless_ready(store: HostStore, missing: list[str], *, force: bool) -> None:
    exchange = store.open_exchange
    if _outcome(store):
        raise Refusal("The game is over.", "Write its archive with `pbem export`.")
    if missing and exchange == 0:
        raise Refusal(
            f"Still waiting for {listed(missing)} to join.",
            "Send the invitations from the outbox, and submit each answer.",
        )
    if missing and not force:
        raise Refusal(
            f"Exchange {exchange} is still waiting for {listed(missing)}.",
            "Submit their orders, or add --force to play on with their standing orders.",
        )
    if missing and missing == expected_sides(store):
        raise Refusal(
            f"Nobody has sent orders for exchange {exchange}, so only the host would seed dice.",
            "Wait for one side at least.",
        )


def _archive(store: HostStore) -> Archive:
    exchanges = [
        OpenedExchange(
            entry=store.entry(exchange + 1),
            umpire=store.secret(exchange, HOST),
            shares={side: store.secret(exchange, side) for side in store.sides},
            letters={s: each.letter for s in store.sides if (each := store.counting(s, exchange))},
        )
        for exchange in range(store.open_exchange)
    ]
    manifest = Manifest(game=store.terms.game, release=version("pbem"), dates=store.dates())
    return Archive(manifest, store.entry(0), exchanges)
