"""The operator's list of words that no name may hold, however they are disguised."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.lookalikes import is_unseen, skeleton

STAND_INS = dict(zip("0134578@$!|+l", "oieastbasiiti", strict=True))
"""What people type in place of a letter. Unicode's data has only what looks the same."""

_ACCENTS = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")
_BETWEEN_ENTRIES = re.compile(r"[,;\t]")
_QUOTES = " \u00a0\"'“”‘’"


class Reading(NamedTuple):
    """A stretch of a name, read as the start of a listed word."""

    text: str
    begins_word: bool
    spaced: bool = False
    lettered: bool = False
    """Without a letter, digits are only a number: `455` spells nothing."""


class RefusedWords:
    """An entry matches whole words. `*` at either end opens it, and `!` makes it an exception."""

    def __init__(self, text: str = "") -> None:
        self._words: dict[str, set[tuple[bool, bool]]] = {}
        """Each with whether it may have letters before it, and after it."""
        exceptions = []
        for entry in _entries(text):
            if not entry.startswith("!"):
                if word := "".join(_folded(letter) for letter in entry if _spells(letter)):
                    self._words.setdefault(word, set()).add((entry[0] == "*", entry[-1] == "*"))
            elif allowed := " ".join(entry[1:].split()):
                exceptions.append(rf"(?<!\w){re.escape(allowed)}(?!\w)")
        exceptions.sort(key=len, reverse=True)
        self._exceptions = re.compile("|".join(exceptions) or "(?!)", re.IGNORECASE)
        self._starts = {word[:end] for word in self._words for end in range(len(word) + 1)}

    def refuses(self, name: str) -> bool:
        return bool(self._words) and any(map(self._found_in, self._exceptions.split(name)))

    def check(self, name: str | None) -> None:
        if name is not None and self.refuses(name):
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                "that name has a word that this server does not allow; choose another",
            )

    def _found_in(self, name: str) -> bool:
        letters = [letter for letter in name if not (is_unseen(letter) or _ACCENTS.match(letter))]
        readings: set[Reading] = set()
        for at, letter in enumerate(letters):
            readings.add(Reading("", _is_edge(letters, at)))
            stretched = _is_stretched(letters, at)
            readings = {
                after
                for before in readings
                for after in _read_on(before, letter, stretched)
                if after.text in self._starts
            }
            if any(self._is_listed(reading, _is_edge(letters, at + 1)) for reading in readings):
                return True
        return False

    def _is_listed(self, reading: Reading, ends_word: bool) -> bool:
        if not (reading.lettered or reading.text.isdigit()):
            return False
        # Across a space only whole words join up, or `Marc Unterberg` would spell something.
        return any(
            (reading.begins_word and ends_word)
            or (not reading.spaced and (reading.begins_word or before) and (ends_word or after))
            for before, after in self._words.get(reading.text, ())
        )


def _entries(text: str) -> Iterator[str]:
    for line in unicodedata.normalize("NFC", text).splitlines():
        for entry in _BETWEEN_ENTRIES.split(line.partition("#")[0]):
            if entry := entry.strip(_QUOTES):
                yield entry


def _read_on(reading: Reading, letter: str, stretched: bool) -> Iterator[Reading]:
    lettered = reading.lettered or not (letter.isascii() and not letter.isalpha())
    for sound in _sounds(letter):
        yield reading._replace(text=reading.text + sound, lettered=lettered)
    if reading.text and not letter.isalnum():
        yield reading._replace(spaced=True)
    elif reading.text and stretched:
        yield reading


@lru_cache(maxsize=4096)
def _sounds(letter: str) -> frozenset[str]:
    """All that a character may be read as. Cyrillic `т` passes for `t` through its capital."""
    shapes = {letter, _shape(letter), letter if letter.isascii() else _shape(letter.upper())}
    sounds = {"".join(map(_folded, shape)) for shape in shapes}
    return frozenset(sounds | {STAND_INS[sound] for sound in sounds if sound in STAND_INS}) - {""}


def _folded(letter: str) -> str:
    """One spelling for every case, accent and look-alike of a letter."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", letter).casefold())
    return "".join(
        part if part.isascii() else _ACCENTS.sub("", _shape(part)).casefold() for part in bare
    )


def _shape(letter: str) -> str:
    """Unicode reads `m` as `rn`, which would make a word of `Pom`."""
    return skeleton(letter).replace("rn", "m")


def _spells(letter: str) -> bool:
    return letter in STAND_INS or (unicodedata.category(letter)[0] not in "PZC" and letter != "*")


def _is_edge(letters: list[str], at: int) -> bool:
    """Whether a word may begin or end just before this place, as in `big_one2` and `BigOne`."""
    if not 0 < at < len(letters):
        return True
    before, after = letters[at - 1], letters[at]
    if not (before.isalpha() and after.isalpha()):
        return not (before.isdigit() and after.isdigit())
    return after.isupper() and (before.islower() or "".join(letters[at + 1 : at + 2]).islower())


def _is_stretched(letters: list[str], at: int) -> bool:
    """Part of a run of three or more. A doubled letter is ordinary spelling."""
    around = "".join(letters[max(at - 2, 0) : at + 3]).lower()
    return letters[at].isalpha() and letters[at].lower() * 3 in around
