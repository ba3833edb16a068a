"""Numbers as people type them, in a setting or a flag."""

import re
import unicodedata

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
        raise ValueError(f"{text} could be two numbers; write {digits} or {small}")
    return f"{digits}.{decimals}" if decimals else digits
