"""Numbers as people and spreadsheets spell them: with a decimal comma, or in groups of digits."""

import re
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal

# A spreadsheet keeps this many digits of a number.
SHEET_DIGITS = 15

_GROUP_MARKS = " \u00a0\u202f'\u2019"
_HEX = re.compile(r"0[xX][0-9a-fA-F]{1,1000}")


def _pattern(point: str, group: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<sign>[-+\u2212]?)(?=[{point}]?[0-9])"
        rf"(?P<integer>[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}{_GROUP_MARKS}][0-9]{{3}})+)"
        rf"(?:[{point}](?P<fraction>[0-9]*))?(?P<exponent>[eE][-+]?[0-9]{{1,8}})?"
    )


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def read_number(text: str, point: str = ".") -> str | None:
    """The number in Valkor's spelling, if the text is one with this decimal mark."""
    if _HEX.fullmatch(text):
        return "0x" + text[2:]
    if not (parts := _PATTERNS[point].fullmatch(text)):
        return None
    return (
        ("" if parts["sign"] in ("", "+") else "-")
        + (re.sub("[^0-9]", "", parts["integer"]) or "0")
        + ("." + parts["fraction"] if parts["fraction"] else "")
        + (parts["exponent"] or "").lower()
    )


def value_of(spelling: str) -> Decimal:
    """The exact value of what read_number gave."""
    return Decimal(int(spelling, 16) if spelling.startswith("0x") else spelling)


def significant_digits(value: Decimal) -> int:
    return len("".join(map(str, value.as_tuple().digits)).strip("0"))


def as_a_sheet_keeps(value: Decimal) -> list[Decimal]:
    """What a long number becomes: some spreadsheets round it, and others cut it short."""
    return [Context(SHEET_DIGITS, way, traps=[]).plus(value) for way in (ROUND_HALF_UP, ROUND_DOWN)]


def decimal_mark_shown(text: str) -> str | None:
    """The decimal mark, if the text is a number with only one of the two."""
    marks = [mark for mark in _PATTERNS if read_number(text, mark)]
    return marks[0] if len(marks) == 1 else None
