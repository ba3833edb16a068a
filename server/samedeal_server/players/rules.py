"""Players' ids, guests' names, and how a secret is kept."""

import random
import re
import secrets
from hashlib import sha256

MOODS = "Brisk Calm Clever Deft Eager Gentle Jolly Keen Lucky Merry Nimble Plucky Quick Sunny Witty"
ANIMALS = "Badger Crane Finch Fox Gecko Hare Heron Ibis Lynx Marten Newt Otter Puffin Seal Wren"

_ID = re.compile(r"p[0-9a-f]{12}")


def new_id() -> str:
    return f"p{secrets.token_hex(6)}"


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def ids_in(text: str) -> list[str]:
    return _ID.findall(text)


def guest_name() -> str:
    return f"{random.choice(MOODS.split())} {random.choice(ANIMALS.split())}"


def digest(secret: str) -> str:
    """What is stored in place of a token or a key."""
    return sha256(secret.encode()).hexdigest()
