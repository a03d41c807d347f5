"""Scripts that stand in a page, which its content policy allows by their hashes."""

import base64
import hashlib


def script_hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
