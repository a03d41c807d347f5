"""How OpenSSH frames an Ed25519 key: in a line, in a signature and in a private key's file."""

import base64
import secrets

from pbem.envelope.armour import wrap

KEY_KIND = b"ssh-ed25519"
KEY_SIZE = 32
LINE_WIDTH = 70


def strings(*parts: bytes) -> bytes:
    """Each after its length."""
    return b"".join(len(part).to_bytes(4) + part for part in parts)


def unwrap(text: str) -> bytes:
    """What lies between the BEGIN and END lines. Raises ValueError if that is not base64."""
    return base64.b64decode("".join(text.strip().splitlines()[1:-1]))


def public_line(public_key: bytes) -> str:
    return f"{KEY_KIND.decode()} {base64.b64encode(strings(KEY_KIND, public_key)).decode()}"


def private_file(seed: bytes, public_key: bytes) -> str:
    secret = 2 * secrets.token_bytes(4) + strings(KEY_KIND, public_key, seed + public_key, b"")
    padding = bytes(range(1, 1 + -len(secret) % 8))
    content = _file_start(public_key) + strings(secret + padding)
    return wrap("OPENSSH PRIVATE KEY", content, LINE_WIDTH)


def read_private_file(text: str) -> tuple[bytes, bytes]:
    """The seed and the public key. Raises ValueError for another kind of key, or a locked one."""
    content, start = unwrap(text), len(_file_start(bytes(KEY_SIZE)))
    public_key = content[start - KEY_SIZE : start]
    # After a length and two check numbers come the kind and the public key again, then the seed.
    again = strings(KEY_KIND, public_key) + (2 * KEY_SIZE).to_bytes(4)
    rest = content[start + 12 :]
    if not (content.startswith(_file_start(public_key)) and rest.startswith(again)):
        raise ValueError("not an unlocked Ed25519 key")
    return rest.removeprefix(again)[:KEY_SIZE], public_key


def _file_start(public_key: bytes) -> bytes:
    """No cipher, no passphrase and one key."""
    locking, count = strings(b"none", b"none", b""), (1).to_bytes(4)
    return b"openssh-key-v1\0" + locking + count + strings(strings(KEY_KIND, public_key))
