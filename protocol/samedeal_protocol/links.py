"""Links, codes and players' ids as they are pasted from a chat, with whatever came along.

The browser's `shell/links.js` has the same rule, and `tests/protocol/pasted.json` holds both to it.
"""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import unquote

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""Of codes. Without 0, O, 1, I and L, which are mistaken for each other."""
LENGTH = 6
LONGEST = 300
"""Characters in a pasted text that a request may carry."""

_UNSEEN = re.compile(
    "[\\\\\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff]"
)
"""With the backslash, by which Markdown escapes a mark."""
DASHES = re.compile("[-\u2010-\u2015\u2212]")
_WORD = re.compile("[A-Z0-9]+")
_PLAYER = re.compile(r"(?<![a-z0-9])[pb][0-9a-f]{12}(?![^\sa-z0-9]*[a-z0-9])")
"""Only marks may follow it in its word."""
_HOST = r"(?:\[[0-9a-f:.]+\]|[^\W_][\w.-]*)(?::[0-9]+)?"
_ORIGIN = rf"(?:http|ws)s?://(?:[^\s/@]+@)?{_HOST}"
_TAIL = r"(?:/?\?(?P<query>[a-z0-9_=&.-]*))?(?:/?#(?P<fragment>[a-z0-9_=&.-]*))?"
_LINK = re.compile(
    rf"(?P<italic>_*)(?:(?P<site>{_ORIGIN})(?:/[a-z0-9-]+)*?|(?P<host>{_HOST}))?"
    r"/(?:(?P<kind>[rtcp])/(?P<code>[^\s/?#|<>)\]]+)|daily(?![a-z0-9-]|\.[a-z]))"
    rf"(?P<rest>(?:/[a-z0-9-]+(?:\.(?:json|csv|ics))?)*){_TAIL}",
    re.IGNORECASE,
)
_SUBJECT = re.compile("/(?:[rtcp]/|daily)", re.IGNORECASE)
"""Looked for first, since a search for the site tries every letter as its start."""
_SITE = re.compile(_ORIGIN, re.IGNORECASE)
MARKS = " \t\r\n\"'`“”‘’„«»<>(){}*_~|.,;:!?。、"


class Link(NamedTuple):
    site: str | None
    kind: str
    """`r`, `t`, `c`, `p` or `daily`."""
    code: str
    """A player's id for `p`, and nothing for `daily`."""
    rest: str
    """What follows in the path, such as `/replay`, or a daily deal's mode and day."""
    query: str
    fragment: str

    @property
    def path(self) -> str:
        return "/".join(filter(None, (f"/{self.kind}", self.code))) + self.rest


def read_link(text: str) -> Link | None:
    """The first link to a race, tournament, challenge, player or daily deal."""
    text = visible(text)
    # Mail and chats wrap a link in one of their own, as a parameter.
    if not _SUBJECT.search(text) and "%2f" in text.lower():
        text = visible(unquote(text))
    # In Markdown the words come before the address, and may be a shortened copy of it.
    found = _SUBJECT.search(text) and (_LINK.search(text.partition("](")[2]) or _LINK.search(text))
    if not found:
        return None
    kind, code = (found["kind"] or "daily").lower(), visible(unquote(found["code"] or ""))
    first = next(iter(_WORD.findall(code.upper())), "")
    if kind == "p":
        code = first.lower()
    else:
        code = first if len(first) == LENGTH else _code_among_words(code)
    # A key can end with an underscore of its own.
    fragment = (found["fragment"] or "").rstrip(".").removesuffix(found["italic"]).rstrip(".")
    query = (found["query"] or "").rstrip("._")
    return Link(found["site"] or found["host"], kind, code, found["rest"], query, fragment)


def read_code(text: str) -> str:
    """A code as it is stored, from one in any case, among marks or words, or in a link."""
    if text.isascii() and text.isalnum():
        return text.upper()
    link = read_link(text)
    return link.code if link else _code_among_words(visible(text))


def is_code(text: str) -> bool:
    return len(text) == LENGTH and all(letter in ALPHABET for letter in text)


def read_player(text: str) -> str:
    """A player's id, from one among marks or words, or from their link. Other text is kept."""
    if _PLAYER.fullmatch(text):
        return text
    if (link := read_link(text)) and link.kind == "p":
        return link.code
    ids = set(_PLAYER.findall(visible(text).lower()))
    return ids.pop() if len(ids) == 1 else text


def read_site(text: str) -> str:
    """A server's address without what was pasted around it, for the caller to judge."""
    text = visible(text)
    if (link := read_link(text)) and link.site and ("://" in link.site or "://" not in text):
        return link.site
    bare = (text.partition("](")[2] or text).strip(MARKS)
    found = _SITE.search(bare)
    return found[0].rstrip("._") if found and (found.start() or "|" in bare) else bare


def tidy_path(path: str) -> str:
    """A path on this site, without the marks that a chat took for its end."""
    link = read_link(path) if _SUBJECT.match(path) else None
    if link and (link.code or link.kind == "daily"):
        return link.path
    found = re.match(r"(?:/[a-z0-9-]+)*/?(?![/a-z0-9])", path, re.IGNORECASE | re.ASCII)
    tidy = found and not re.search("[A-Za-z0-9]", path[found.end() :].partition("](")[0])
    return found[0] if found and tidy else path


def visible(text: str) -> str:
    """With each letter in its plain form, and without the marks that take no room."""
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", text))


def _code_among_words(text: str) -> str:
    """Failing that, its letters and digits, which then name nothing."""
    letters = "".join(_WORD.findall(text.upper()))
    if len(letters) == LENGTH:
        return letters
    words = re.findall("[A-Za-z0-9]+", f"{text} {DASHES.sub('', text)}")
    codes = [word for word in words if is_code(word.upper())]
    # "thanks" has only a code's letters, so a word in capitals or with a digit comes first.
    likely = [word for word in codes if word.isupper() or not word.isalpha()]
    chosen = {word.upper() for word in likely or codes}
    return chosen.pop() if len(chosen) == 1 else letters
