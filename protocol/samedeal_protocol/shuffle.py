"""From a seed to its deck and its commitment. Records depend on both, so neither may change."""

import secrets
from hashlib import sha256

from samedeal_protocol.cards import CARDS, Deck


def new_seed() -> str:
    return secrets.token_hex(16)


def deck_of(seed: str) -> Deck:
    return tuple(sorted(CARDS, key=lambda card: sha256(f"{card}:{seed}".encode()).digest()))


def commitment_of(seed: str) -> str:
    return sha256(f"commit:{seed}".encode()).hexdigest()
