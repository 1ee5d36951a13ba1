"""Retry keys, which let a client resend an action without repeating it."""

from hashlib import blake2b

from games.common.errors import BadInput

MAX_KEY_LENGTH = 200


def key_digest(key: str | None) -> int | None:
    """The key as a 64-bit integer, which is small to store and safe in any column."""
    if not key:
        return None
    if len(key) > MAX_KEY_LENGTH:
        raise BadInput(f"A retry key has at most {MAX_KEY_LENGTH} characters.")
    digest = blake2b(key.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
