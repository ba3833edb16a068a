"""Numbers as people type them, in a setting or a flag."""

import re
import unicodedata
from typing import get_args

_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([ ,.'’_])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+")


def plain_number(text: str, *, whole: bool = False) -> str:
    """With no thousands separator and a point for decimals. What is no number is left as it is.

    `1.500` is one and a half to some and fifteen hundred to others, so it raises ValueError. So
    does `1,500`, unless the number has to be whole.
    """
    text = unicodedata.normalize("NFKC", text).strip()
    if not (found := _GROUPED.fullmatch(text)):
        return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) and not whole else text
    grouped, separator, decimals = found.groups()
    digits = grouped.replace(separator, "")
    if separator in ("." if whole else ".,") and grouped.count(separator) == 1 and not decimals:
        small = grouped.replace(",", ".").rstrip("0").rstrip(".")
        small += "0" if small == grouped.replace(",", ".") else ""
        other = "" if whole and "." in small else f" or {small}"
        raise ValueError(f"{text} could be two numbers; write {digits}{other}")
    return f"{digits}.{decimals}" if decimals else digits


def plain_for(annotation: object, text: str) -> str:
    """`plain_number` if a field of this type holds a number. Pydantic would read `2.000` as 2."""
    kinds = _kinds(annotation)
    return plain_number(text, whole=float not in kinds) if kinds & {int, float} else text


def _kinds(annotation: object) -> set[type]:
    """The classes in it, however deep in unions and `Annotated`."""
    if isinstance(annotation, type):
        return {annotation}
    return {kind for part in get_args(annotation) for kind in _kinds(part)}
