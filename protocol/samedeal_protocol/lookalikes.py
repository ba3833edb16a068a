"""Names that a reader cannot tell apart, by Unicode's confusables data (UTS #39)."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

_UNSEEN_MARKS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


@lru_cache(maxsize=16384)
def skeleton(text: str) -> str:
    """Equal for texts that look alike. It is for comparing, and never for showing."""
    prototypes = _prototypes()
    letters = (letter for letter in unicodedata.normalize("NFD", text) if not is_unseen(letter))
    mapped = "".join(prototypes.get(letter, letter) for letter in letters)
    # The data leaves some wide and styled letters to compatibility normalisation.
    plain = "".join(prototypes.get(part, part) for part in unicodedata.normalize("NFKD", mapped))
    return " ".join(unicodedata.normalize("NFD", plain).split())


def is_unseen(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or _UNSEEN_MARKS.match(letter) is not None


def shared_names(names: Iterable[str]) -> set[str]:
    """Those that are the same as another of them, or look it."""
    listed = list(names)
    bearers = Counter(map(skeleton, listed))
    return {name for name in listed if bearers[skeleton(name)] > 1}


def lookalike_names(names: Iterable[str]) -> set[str]:
    """Those that look like another of them which is spelled differently."""
    return shared_names(set(names))


@cache
def _prototypes() -> dict[str, str]:
    """The library lists each pair both ways. A prototype is the side that has the others."""
    # Imported late, since it parses a megabyte that most commands never need.
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

    # It wraps right-to-left letters in direction marks.
    alike = {
        text.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for text, others in confusables_data.items()
    }
    return {
        text: max(text, *others, key=lambda t: (len(alike[t]), len(t), t.isascii(), t))
        for text, others in alike.items()
        if len(text) == len(others) == 1
    }
