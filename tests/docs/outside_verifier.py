"""Steps 1 to 6 of "Verifying", written from docs/formats.md and not from pbem's code.

It must never import pbem. If a change to pbem breaks it, mend that page first, then this from it.
"""

import hashlib
import hmac
import json
import zipfile
import zlib
from base64 import b64decode
from dataclasses import dataclass, field

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.serialization import load_ssh_public_key


class Rejected(Exception):
    pass


def require(truth, fault):
    if not truth:
        raise Rejected(fault)


def digest(data):
    return hashlib.sha256(data).hexdigest()


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


class Signed(dict):
    """A document's fields, with its exact bytes and its signature."""

    def __init__(self, text, signature):
        super().__init__(json.loads(text))
        self.text, self.signature, self.hash = text, signature, digest(text)

    @classmethod
    def within(cls, quoted):
        return cls(quoted["text"].encode(), quoted["signature"].encode())

    def is_signed_by(self, party):
        fields = (b"pbem-" + self["kind"].encode(), b"", b"sha512")
        fields += (hashlib.sha512(self.text).digest(),)
        message = b"SSHSIG" + b"".join(len(part).to_bytes(4, "big") + part for part in fields)
        blob = b64decode(b"".join(self.signature.splitlines()[1:-1]))
        try:
            load_ssh_public_key(party["keys"]["signing"].encode()).verify(blob[-64:], message)
        except InvalidSignature:
            return False
        return True


class Exchange:
    """The files of one exchange, and what the steps find in them."""

    def __init__(self, files, number, sides):
        def each(kind):
            names = {side: f"{folder}/{kind}/{side}.json" for side in sides}
            return {side: name for side, name in names.items() if name in files}

        def signed(name):
            require(f"{name}.sig" in files, f"{name} has no signature")
            return Signed(files[name], files[f"{name}.sig"])

        folder = f"exchanges/{number:04}"
        self.number = number
        self.entry = signed(f"{folder}/entry.json")
        self.power = (self.entry["ruling"] or {}).get("power")
        self.played = number > 0 and not self.power
        self.umpire_text = files.get(f"{folder}/umpire.json", b"")
        self.share_texts = {side: files[name] for side, name in each("shares").items()}
        self.letters = {side: signed(name) for side, name in each("letters").items()}
        self.keys = {side: signed(name) for side, name in each("keys").items()}
        self.umpire, self.shares = {}, {}
        self.links = {}  # of the sides whose answers or orders counted


@dataclass
class Game:
    """What the record has established so far."""

    terms: Signed
    last: Signed
    sides: list
    players: dict = field(default_factory=dict)
    misses: dict = field(default_factory=dict)
    vacant: set = field(default_factory=set)
    retired: set = field(default_factory=set)
    conceded: set = field(default_factory=set)
    played_seed: str = ""
    openers: dict = field(default_factory=dict)
    played: list = field(default_factory=list)
    locked: set = field(default_factory=set)
    misses_running: dict = field(default_factory=dict)
    offers: dict = field(default_factory=dict)  # by motion: its letter, and who has agreed
    revisions: dict = field(default_factory=dict)
    holidays: dict = field(default_factory=dict)
    owed: dict | None = None  # the ruling that an agreement calls for
    is_drawn: bool = False

    def check(self, document, kind, party, /, **fields):
        """A document is of this kind and game, has these fields, and was signed by this party."""
        fields |= {"kind": kind, "format": self.terms["format"], "game": self.terms["game"]}
        require(party and document.is_signed_by(party), f"bad signature on {kind}")
        for name, value in fields.items():
            require(document.get(name) == value, f"wrong {name} in {kind}")

    def check_open(self, document, kind, party, now, **fields):
        """The same, of a document that belongs to the open exchange."""
        self.check(document, kind, party, exchange=now.number, opened_by=self.last.hash, **fields)


def verify(archive):
    """The outcome of a whole archive. Raises Rejected if the record does not hold together."""
    with zipfile.ZipFile(archive) as packed:
        files = {name: packed.read(name) for name in packed.namelist()}
    terms = Signed(files["terms.json"], files["terms.json.sig"])
    require(terms["format"] in {1, 2}, "unknown format")
    game = Game(terms, terms, [side["id"] for side in terms["scenario"]["sides"]])
    game.check(terms, "terms", terms["host"], number=0)
    for number in range(sum(name.endswith("/entry.json") for name in files)):
        require(f"exchanges/{number:04}/entry.json" in files, f"exchange {number} is missing")
        now = Exchange(files, number, game.sides)
        for step in STEPS:
            try:
                step(game, now)
            except Rejected as fault:
                raise Rejected(f"exchange {number}: {fault}") from None
        game.last = now.entry
    require(game.last.get("outcome"), "the last entry has no outcome")
    return game.last["outcome"]


def check_entry(game, now):
    """Step 1."""
    place = {"number": now.number + 1, "exchange": now.number, "previous": game.last.hash}
    game.check(now.entry, "exchange", game.terms["host"], **place)
    require(not game.last.get("outcome"), "the game was already over")


def check_secrets(game, now):
    """Step 2."""
    hashes = {side: digest(text) for side, text in now.share_texts.items()}
    require(hashes == now.entry["shares"] and len(hashes) == len(game.sides), "wrong shares")
    require(digest(now.umpire_text) == now.entry["umpire"], "wrong umpire's part")
    now.umpire = json.loads(now.umpire_text)
    now.shares = {side: json.loads(text) for side, text in now.share_texts.items()}


def check_rulings(game, now):
    """Step 3."""
    game.openers[now.number] = game.last.hash
    for index, quoted in enumerate(now.entry["notices"]):
        notice = Signed.within(quoted)
        game.check_open(notice, "notice", game.terms["host"], now, index=index)
        take_notice(game, now, notice)
    close_agreements(game, now)
    require(not now.played or game.vacant <= game.retired, "played with a side vacant")
    require(now.power in {"amendment", "rerun"} or not now.umpire["changes"], "stray changes")
    roster = now.entry["roster"]
    if now.number == 0:
        require(set(roster) == set(game.sides), "a side was not seated")
    elif now.power == "replacement":
        require(roster and set(roster) <= game.vacant, "seated without a vacancy")
    else:
        require(not roster, "stray roster")
    game.players |= roster
    game.vacant -= set(roster)
    game.misses |= dict.fromkeys(roster, 0)
    if now.power == "concession":
        left = set(game.sides) - game.conceded
        partners = any(left <= set(team) for team in game.terms.get("partnerships", []))
        require(len(left) <= 1 or partners, "rivals have not conceded")
        outcome = now.entry["outcome"]
        require(outcome and set(outcome["winners"]) == left, "wrong winners")


def take_notice(game, now, notice):
    power, side = notice["ruling"]["power"], notice["ruling"]["side"]
    motion = notice["ruling"].get("motion")
    if game.owed:
        require(game.owed.items() <= notice["ruling"].items(), "an agreement was not carried out")
        game.owed, game.is_drawn = None, motion == "draw"
    elif motion or power in {*STANCES.values(), "agreement", "holiday"}:
        take_proposal(game, notice)
    if power in {"handover", "resignation", "forfeit", "vacancy"}:
        game.offers.clear()
    if power == "resignation":
        require(notice["proof"], "a resignation has no proof")
        game.check(Signed.within(notice["proof"]), power, game.players.get(side), sender=side)
    if power == "forfeit" and not motion:
        limit = game.terms["forfeit_after"]
        require(limit and game.misses[side] + 1 >= limit, "forfeited too soon")
    if power in {"handover", "resignation", "forfeit"}:
        game.retired.add(side)
    if power in {"resignation", "forfeit"}:
        game.conceded.add(side)
    if power == "vacancy":
        game.players.pop(side, None)
        game.vacant.add(side)
        game.retired.discard(side)
        game.conceded.discard(side)


STANCES = {"offer": "offer", "accept": "acceptance", "decline": "refusal", "withdraw": "withdrawal"}
EFFECTS = {"claim": "forfeit", "computer": "handover", "newcomer": "vacancy"}


def absentees(game):
    limit = game.terms.get("claim_after")
    return {s for s, n in game.misses_running.items() if limit and n >= limit} - game.retired


def is_too_old(game, letter):
    return sum(number >= letter["exchange"] for number in game.played) >= 2


def take_proposal(game, notice):
    """The section on agreements."""
    require(notice["proof"], "a proposal has no proof")
    ruling, letter = notice["ruling"], Signed.within(notice["proof"])
    side, motion, stance, against = (
        ruling["side"],
        ruling["motion"],
        letter["stance"],
        letter["against"],
    )
    opened_by = game.openers.get(letter["exchange"])
    game.check(
        letter, "proposal", game.players.get(side), sender=side, motion=motion, opened_by=opened_by
    )
    voters = set(game.players) - game.retired - (absentees(game) if against else set())
    require(not is_too_old(game, letter), "a proposal is too old")
    place = (json.dumps(game.players[side]), motion)
    require(letter["revision"] > game.revisions.get(place, -1), "a proposal is out of order")
    game.revisions[place] = letter["revision"]
    if motion == "holiday":
        game.holidays[side] = game.holidays.get(side, 0) + letter["days"]
        require(game.holidays[side] <= game.terms.get("holiday_days", 0), "too long a holiday")
        return
    first, agreed = game.offers.get(motion, ({}, set()))
    is_same = first and all(first[key] == letter[key] for key in ("until", "against"))
    power = "acceptance" if stance == "offer" and is_same else STANCES[stance]
    require(ruling["power"] == power, "a notice misreports its proposal")
    require(is_same or stance in {"offer", "withdraw"}, "no such offer stands")
    if stance in {"offer", "accept"}:
        require(side in voters and (not against or against in absentees(game)), "no right to it")
        could_end_it = against or (motion == "draw" and is_same)
        require(not (could_end_it and letter["exchange"] in game.locked), "it came after a lock")
        require(motion != "draw" or voters == set(game.sides) - game.conceded, "a side is left out")
        game.offers[motion] = (first, agreed | {side}) if is_same else (letter, {side})
        if voters <= game.offers[motion][1]:
            del game.offers[motion]
            game.owed = {
                "power": EFFECTS.get(motion, "agreement"),
                "side": against,
                "motion": motion,
            }
    elif stance == "decline" or side in agreed:
        game.offers.pop(motion, None)


def close_agreements(game, now):
    require(not game.owed, "an agreement was not carried out")
    require(game.is_drawn == (now.power == "draw"), "a draw and its agreement do not go together")
    if game.is_drawn:
        require(not (now.entry["lock"] or now.entry["outcome"]["winners"]), "no true draw")
    if not now.power:
        game.played.append(now.number)
        game.misses_running = {s: game.misses_running.get(s, 0) + 1 for s in now.entry["absent"]}
    game.misses_running |= dict.fromkeys(now.entry["roster"], 0)
    game.locked |= {now.number} if now.entry["lock"] else set()
    for motion, (letter, agreed) in list(game.offers.items()):
        is_back = letter["against"] not in {None, *absentees(game)}
        is_stranded = (
            letter["against"] and set(game.players) - game.retired - absentees(game) <= agreed
        )
        if now.entry["roster"] or is_back or is_stranded or is_too_old(game, letter):
            del game.offers[motion]


def check_letters(game, now):
    """Step 4."""
    for side, share in now.shares.items():
        letter = now.letters.get(side)
        require(share["counted"] == (letter and letter.hash), f"not the letter of {side}")
    if not now.played:
        require(set(now.letters) == set(now.entry["roster"]), "letters do not match the roster")
        for side, letter in now.letters.items():
            party = game.players[side]
            fields = {"exchange": 0, "opened_by": game.terms.hash, "party": party}
            game.check(letter, "answer", party, sender=side, **fields)
            require(leads_to_tip(game, side, 0, letter["link"]), f"bad link of {side}")
            if now.number == 0:
                now.links[side] = letter["link"]
        return
    for side, letter in now.letters.items():
        game.check_open(letter, "orders", game.players.get(side), now, sender=side)
    if game.terms["two_step"]:
        open_boxes(game, now)
    else:
        now.links = {side: letter["contents"]["link"] for side, letter in now.letters.items()}


def open_boxes(game, now):
    require(now.entry["lock"], "played without a lock")
    lock = Signed.within(now.entry["lock"])
    hashes = {side: letter.hash for side, letter in now.letters.items()}
    game.check_open(lock, "lock", game.terms["host"], now, letters=hashes)
    for side, key in now.keys.items():
        game.check_open(key, "key", game.players.get(side), now, sender=side, lock=lock.hash)
        secret, letter = bytes.fromhex(key["key"]), now.letters.get(side, {})
        require(digest(secret) == letter.get("key_hash"), f"the key of {side} does not fit")
        try:
            padded = ChaCha20Poly1305(secret).decrypt(bytes(12), b64decode(letter["box"]), None)
            link = json.loads(zlib.decompressobj().decompress(padded))["link"]
            if leads_to_tip(game, side, now.number, link):
                now.links[side] = link
        except (InvalidTag, zlib.error, ValueError, KeyError, TypeError):
            continue
    require(set(now.entry["withheld"]) == set(now.letters) - set(now.links), "wrong withheld")


def check_absences(game, now):
    """Step 5."""
    absent, computer, sent = set(now.entry["absent"]), set(now.umpire["computer"]), set(now.links)
    if not now.played:
        require(not absent and not computer, "absences in an exchange that was not played")
        return
    policy = game.terms["missed_turn"]
    due = absent | computer | {side for side in game.sides if now.umpire["links"].get(side)}
    require(absent == due - game.retired - sent, "wrong absent sides")
    require(policy != "wait" or absent <= set(now.keys), "played without waiting")
    alone = game.terms["format"] > 1 and len(due - game.retired) == 1
    require(not absent or sent or now.keys or alone, "played with nobody's orders")
    stood_in = (due & game.retired) - sent | (absent if policy == "computer" else set())
    require(computer == stood_in, "the computer played the wrong sides")
    for side in absent:
        game.misses[side] += 1


def check_dice(game, now):
    """Step 6."""
    links, seed = now.umpire["links"], now.umpire["seed"]
    require(set(links) == {"host", *game.sides} and links["host"], "a link is missing")
    for side in game.sides:
        may_be_idle = now.played and links[side] is None
        require(may_be_idle or links[side] == now.links.get(side), f"not the link of {side}")
    for party, link in links.items():
        require(not link or leads_to_tip(game, party, now.number, link), f"bad link of {party}")
    recipe = ["pbem seed", game.terms.hash, now.number, links]
    require(seed == digest(canonical(recipe)), "the links do not give the seed")
    if now.played:
        game.played_seed = seed
    elif now.power == "rerun":
        seed = game.played_seed
    for label, sides, faces in now.umpire["throws"]:
        thrown = [die(seed, label, index, sides) for index in range(len(faces))]
        require(faces == thrown, f"the seed does not give {label}")


def leads_to_tip(game, party, exchange, link):
    for number in range(exchange, -1, -1):
        words = f"pbem link {game.terms['game']} {party} {number} "
        link = digest(words.encode() + bytes.fromhex(link))
    return link == (game.terms["host"] if party == "host" else game.players[party])["dice_tip"]


def die(seed, label, index, sides):
    attempt = 0
    while True:
        mac = hmac.digest(bytes.fromhex(seed), canonical([label, index, attempt]), "sha256")
        number = int.from_bytes(mac[:8], "big")
        if number < 2**64 - 2**64 % sides:
            return number % sides + 1
        attempt += 1


STEPS = (check_entry, check_secrets, check_rulings, check_letters, check_absences, check_dice)
