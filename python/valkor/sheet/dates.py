"""Text that a spreadsheet takes for a date, a time or an amount, and then saves in its own way."""

import re
from decimal import Decimal

from valkor.sheet.numerals import read_number, value_of

# In English, German, French and Spanish, and as each is cut short.
_MONTH_NAMES = """
    january february march april may june july august september october november december
    januar februar märz mrz mai juni juli oktober dezember
    janvier février mars avril juin juillet août septembre octobre novembre décembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
"""
_MONTH = "(?:{})".format(
    "|".join({name[:size] for name in _MONTH_NAMES.split() for size in (3, 4, None)})
)
_DAY = (
    r"(?:\d{1,4}(?:[-/.] ?\d{1,4}){1,2}\.?|(?:\d{4}[年년] ?)?\d{1,2}[月월] ?\d{1,2}[日일]"
    rf"|\d{{1,4}}[-/. ]{{0,2}}{_MONTH}\.?(?:[-/, ]{{0,2}}\d{{1,4}})?"
    rf"|{_MONTH}[-/. ]{{0,2}}\d{{1,4}}(?:[-/, ]{{1,2}}\d{{2,4}})?)"
)
_TIME = r"(?:\d{1,4}(?::\d\d?){1,2}(?:[.,]\d+)?(?: ?[ap]m)?|\d\d? ?[ap]m)"
_DATE = re.compile(rf"{_DAY}(?:[ T]{_TIME})?|{_TIME}", re.IGNORECASE)
# How Excel shows a date that was typed without its year or its day.
_SHORT_DATE = re.compile(r"\d\d?(?:-|\. )\w{3}|[A-Z][a-z]{2}-\d\d")
# No spreadsheet shows a date so.
_VERSION = re.compile(r"\d\.\d+\.\d\d?|\d+\.\d\.\d\d?")
_AMOUNT = re.compile(r"(?P<before>[$€£¥(]?)\s?(?P<number>-?\d[\d.,]{0,40})\s?(?P<after>[%$€£¥)]?)")


def is_convertible(text: str) -> bool:
    return bool(_DATE.fullmatch(text.strip()) or _amounts(text))


def is_short_date(text: str) -> bool:
    """Whether it is 4-Mar or the like, which people seldom type, but Excel makes of 3-4."""
    return bool(_SHORT_DATE.fullmatch(text) and _DATE.fullmatch(text))


def pattern_of(text: str) -> str:
    """The same for two texts that differ only in their digits."""
    return re.sub(r"\d+", "0", text.strip())


def numbers_of(text: str) -> tuple[str, ...]:
    """Its numbers in any order, without a year's century, and without zeros that only pad."""
    found = (re.sub(r"^(?:19|20)(?=\d\d$)", "", digits) for digits in re.findall(r"\d+", text))
    return tuple(sorted(filter(None, (digits.lstrip("0") for digits in found))))


def _amounts(text: str) -> set[Decimal]:
    """What a number such as 12, $12, 12% or (12) is worth, with either decimal mark."""
    if not (parts := _AMOUNT.fullmatch(text.strip())):
        return set()
    factor = Decimal("0.01" if parts["after"] == "%" else -1 if parts["before"] == "(" else 1)
    spellings = filter(None, (read_number(parts["number"], mark) for mark in ".,"))
    return {value_of(spelling) * factor for spelling in spellings}


def may_be_converted(text: str, old: str) -> bool:
    """Whether a spreadsheet could have made `text` of `old`, or of an edit that looked like it.

    Text of the same pattern with other numbers, such as 1-3 for 1-2, is just an edit.
    """
    old = old.strip()
    is_number, was_number = (read_number(t) or read_number(t, ",") for t in (text, old))
    if not was_number and _amounts(text) & _amounts(old):
        return True
    if not _DATE.fullmatch(old) or _VERSION.fullmatch(text):
        return False
    if is_number:
        # A date is a count of days since 1900, and a time is a part of one.
        return not was_number and bool(re.fullmatch(r"\d{5}([.,]\d+)?|0[.,]\d+", text))
    return bool(_DATE.fullmatch(text)) and (
        pattern_of(text) != pattern_of(old) or numbers_of(text) == numbers_of(old)
    )
