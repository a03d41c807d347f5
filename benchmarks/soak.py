"""Ten whole games through Dovecot while a fifth of all mail is lost, doubled or late.

Run it as `python -m benchmarks.soak SEED...`. It fails if an order that was sealed a day early went
unplayed, if a game did not end, or if an archive does not verify.
"""

import logging
import os
import shutil
import sys
import tempfile
from pathlib import Path

from tests.mail.lossy_post import soak
from tests.mail.servers import PASSWORD, running_servers
from tests.seeding import seeded

SCENARIOS = [
    ("coral-sea", ("allies", "japan")),
    ("samar", ("allies", "japan")),
    ("tarawa", ("us", "japan")),
    ("coral-sea", ("allies", "japan")),
    ("samar", ("allies", "japan")),
]


def main(seeds):
    os.environ["PBEM_PASSWORD"] = PASSWORD
    logging.getLogger("mail.log").setLevel(logging.ERROR)
    has_failed = False
    for seed in seeds:
        dovecot = shutil.which("dovecot") or "/usr/sbin/dovecot"
        with (
            running_servers(dovecot) as servers,
            tempfile.TemporaryDirectory() as root,
            seeded(seed),
        ):
            tally, unplayed = soak(servers, Path(root), seed, SCENARIOS)
        print(
            f"seed {seed}: {dict(sorted(tally.items()))}; early orders unplayed: {unplayed}",
            flush=True,
        )
        has_failed |= bool(unplayed or tally["unfinished seats"])
    return has_failed


if __name__ == "__main__":
    sys.exit(main(list(map(int, sys.argv[1:])) or [0]))
