"""One leaf as a cell, and one cell as a leaf."""

import re
import unicodedata
from collections.abc import Set
from decimal import Decimal
from typing import Literal, NamedTuple

from valkor._core import Handle
from valkor.sheet.dates import is_short_date, may_be_converted
from valkor.sheet.grid import Cell, CellError, Kind, quoted
from valkor.sheet.numerals import (
    SHEET_DIGITS,
    as_a_sheet_keeps,
    read_number,
    significant_digits,
    value_of,
)

# "blank" is null, [] or {}, which any type may replace.
Type = Literal["text", "integer", "real", "bool", "blank"]

_NUMBERS: Set[Type] = {"integer", "real"}
_BLANKS = ("null", "[]", "{}")
_NOT_FINITE = ("inf", "-inf", "nan")
# What becomes of a long run of digits that is typed into a cell which is not set to text.
_SHORTENED = re.compile(r"-?[1-9](?:[.,][0-9]+)?[eE]\+[1-9][0-9]")
_LONG = re.compile(rf"-?[0-9]{{{SHEET_DIGITS + 1},}}")
# As spreadsheets in some widely used languages write them.
BOOL_WORDS = dict.fromkeys(
    ("true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "prawda", "истина"), "true"
) | dict.fromkeys(("false", "falsch", "faux", "falso", "onwaar", "fałsz", "ложь"), "false")

# What a sheet cannot hold is shown by a stand-in, mostly from Unicode's Control Pictures.
_STAND_INS = {chr(code): chr(0x2400 + code) for code in range(32) if chr(code) != "\n"} | {
    "\ufffe": "\u2425",
    "\uffff": "\u2426",
}
_SHOW = str.maketrans(_STAND_INS)


class Leaf(NamedTuple):
    """A value apart from any document. Unless it is text, `text` is its spelling."""

    type: Type
    text: str

    @property
    def number(self) -> Decimal | None:
        spelling = read_number(self.text) if self.type in _NUMBERS else None
        return None if spelling is None else value_of(spelling)


def _number_leaf(spelling: str) -> Leaf:
    is_integer = re.fullmatch(r"-?[0-9]+|0x.*", spelling)
    return Leaf("integer" if is_integer else "real", spelling)


def read_leaf(handle: Handle) -> Leaf:
    kind, text = handle.kind(), handle.text()
    if kind == "text":
        # Only the library knows whether the quotes are the Varkor style's, around a number.
        is_number = len(text) < 1000 and not isinstance(handle.data(True), str)
        return _number_leaf(text) if is_number else Leaf("text", text)
    if kind != "bare":
        return Leaf("blank", "[]" if kind == "list" else "{}")
    if text in ("true", "false", "null"):
        return Leaf("blank" if text == "null" else "bool", text)
    return _number_leaf(text)


def _survives(leaf: Leaf, digits: int) -> bool:
    """Whether a spreadsheet gives this number back, if it is stored as a number."""
    value = leaf.number
    return (
        value is not None
        and not leaf.text.startswith("0x")
        and significant_digits(value) <= digits
        and (value.is_zero() or -5 < value.adjusted() < digits)
    )


def to_cell(leaf: Leaf, digits: int) -> Cell:
    """`digits` is how many of a number's the file keeps. A longer number is stored as text."""
    if leaf.type == "bool":
        return Cell(Kind.BOOL, leaf.text)
    if leaf.type == "blank":
        return Cell(Kind.UNTYPED, leaf.text)
    if _survives(leaf, digits):
        return Cell(Kind.NUMBER, leaf.text)
    return Cell(Kind.TEXT, leaf.text.translate(_SHOW))


def comparable(text: str) -> str:
    """The same for two texts that differ only in ways that a sheet does not show."""
    # openpyxl drops that part of a workbook's escapes wherever it finds it.
    return unicodedata.normalize("NFC", text.translate(_SHOW).replace("x005F_", ""))


def shows(cell: Cell, text: str) -> bool:
    """Whether the cell is this text, if only as a workbook that was saved as CSV has it."""
    shown = comparable(text)
    if cell.written and comparable(cell.written) == shown:
        return True
    return comparable(cell.text) == (shown.strip() if cell.kind is Kind.UNTYPED else shown)


class CellReader:
    """Reads the cells of one sheet. `decimal_marks` holds both if the sheet does not show which.

    With `point_is_likely` the point is then taken where it gives the column's type of number.
    """

    def __init__(self, decimal_marks: str, point_is_likely: bool = False) -> None:
        self._decimal_marks = decimal_marks
        self._point_is_likely = point_is_likely

    def read(self, cell: Cell, old: Leaf | None, column: Set[Type]) -> Leaf:
        """What a cell that is not empty stands for, which is `old` itself if that is unchanged.

        The cell takes the type of the value that it replaces, or else of the rest of its column.
        """
        if old and shows(cell, old.text):
            return old
        if cell.kind is Kind.UNUSABLE:
            raise CellError(cell.text)
        types = column - {"blank"}
        word = cell.text.strip().lower()
        if old and old.type == "text" and not self._is_word_for_another_type(cell, column):
            return self._read_text(cell, old)
        if word in _BLANKS and (
            cell.kind is not Kind.TEXT or types != {"text"} or "blank" in column
        ):
            return old if old and old.text == word else Leaf("blank", word)
        if types == {"text"}:
            return self._read_text(cell, old)

        leaf = self._read_typed(cell, old, types)
        if leaf and cell.kind is Kind.TEXT and ("text" in types or not types):
            # It was marked as text, which for a long number is just what export does.
            is_long = leaf.type in _NUMBERS and not _survives(leaf, 10) and types & _NUMBERS
            leaf = leaf if is_long else None
        if leaf:
            return old if old and _means_the_same(leaf, old) else leaf
        if "text" in types or not types:
            return self._read_text(cell, old)
        wanted = "a number" if types & _NUMBERS else "TRUE or FALSE"
        raise CellError(f"{quoted(cell.text)} is not {wanted}")

    @staticmethod
    def _is_word_for_another_type(cell: Cell, column: Set[Type]) -> bool:
        return cell.text in _BLANKS and ("blank" in column or cell.kind is Kind.UNTYPED)

    def _read_typed(self, cell: Cell, old: Leaf | None, types: Set[Type]) -> Leaf | None:
        word = cell.text.strip().lower()
        if (not types or "bool" in types) and word in BOOL_WORDS:
            return Leaf("bool", BOOL_WORDS[word])
        if types == {"bool"}:
            return Leaf("bool", ("false", "true")[int(word)]) if word in ("0", "1") else None
        # Only in Valkor's spelling, as NaN is how some programs write a missing value.
        if "real" in types and cell.text.strip() in _NOT_FINITE:
            return Leaf("real", word)
        like = {old.type} if old and old.type in _NUMBERS else types & _NUMBERS
        if not (leaf := self._read_number(cell, old, like)):
            return None
        if cell.kind is not Kind.TEXT and _may_be_rounded(cell, leaf, old):
            raise _lost_digits(cell)
        if cell.kind is not Kind.TEXT and old and _has_lost_its_point(leaf, old):
            raise CellError(
                f"{quoted(cell.text)} may be what a spreadsheet with a decimal comma made of "
                f"{old.text} (type an apostrophe and then the number that you want)"
            )
        if leaf != old and "e" in leaf.text and _survives(leaf, SHEET_DIGITS):
            leaf = _number_leaf(f"{value_of(leaf.text).normalize():f}")
        # A spreadsheet shows 3.0 as 3, so the file decides whether there is a point.
        if like == {"real"} and leaf.type == "integer" and not leaf.text.startswith("0x"):
            return Leaf("real", leaf.text + ".0")
        if like == {"integer"} and (zeros := re.fullmatch(r"(-?[0-9]+)\.0+", leaf.text)):
            return Leaf("integer", zeros[1])
        return leaf

    def _read_number(self, cell: Cell, old: Leaf | None, like: Set[Type]) -> Leaf | None:
        text = cell.text.strip()
        marks = "." if cell.kind is Kind.NUMBER else self._decimal_marks
        # A mark that is not the sheet's still reads, where it cannot be anything else.
        spellings = {read_number(text, mark) for mark in marks} - {None} or {
            read_number(text, mark) for mark in ".,"
        }
        readings = [_number_leaf(spelling) for spelling in sorted(filter(None, spellings))]
        if old and any(_means_the_same(reading, old) for reading in readings):
            return old
        if len(readings) > 1:
            with_point = _number_leaf(read_number(text) or "")
            if self._point_is_likely and like == {with_point.type}:
                return with_point
            raise CellError(
                f"{quoted(text)} could be {readings[0].text} or {readings[1].text} "
                "(say which with --decimal point or --decimal comma)"
            )
        return readings[0] if readings else None

    def _read_text(self, cell: Cell, old: Leaf | None) -> Leaf:
        text = cell.text
        if cell.kind is not Kind.TEXT:
            if old and (_is_respelled(text, old.text) or may_be_converted(text, old.text)):
                raise made_by_spreadsheet(text, f"the text {quoted(old.text)}")
            if is_short_date(text):
                raise made_by_spreadsheet(text, "text that it took for a date")
            if _SHORTENED.fullmatch(text) or (cell.kind is Kind.NUMBER and _LONG.fullmatch(text)):
                raise _lost_digits(cell)
        for character, stand_in in _STAND_INS.items():
            if old and character in old.text and stand_in not in old.text:
                text = text.replace(stand_in, character)
        return Leaf("text", text)


def made_by_spreadsheet(text: str, source: str) -> CellError:
    return CellError(
        f"{quoted(text)} may be what a spreadsheet made of {source} "
        "(type an apostrophe and then the text that you want)"
    )


def _lost_digits(cell: Cell) -> CellError:
    return CellError(
        f"{quoted(cell.text)} may have lost digits, as a spreadsheet keeps {SHEET_DIGITS} "
        "(type an apostrophe and then the number)"
    )


def _has_lost_its_point(leaf: Leaf, old: Leaf) -> bool:
    """Whether it is `old` with the point taken to group thousands, as 1125 is for 1.125."""
    before = old.number
    if not before or leaf.number != before.scaleb(3):
        return False
    return -3 in (before.as_tuple().exponent, before.normalize().as_tuple().exponent)


def _means_the_same(a: Leaf, b: Leaf) -> bool:
    return a == b or (a.number is not None and a.number == b.number)


def _is_rounding(rounded: Decimal, exact: Decimal) -> bool:
    if rounded in as_a_sheet_keeps(exact):
        return True
    digits = max(significant_digits(rounded), 3)  # as a narrow column shows it
    return digits <= SHEET_DIGITS and Decimal(f"{exact:.{digits - 1}e}") == rounded


def _may_be_rounded(cell: Cell, leaf: Leaf, old: Leaf | None) -> bool:
    value, before = leaf.number, old.number if old else None
    if value is None or value == before:
        return False
    is_long = value.adjusted() >= SHEET_DIGITS
    is_scientific = "e+" in leaf.text
    if old and old.type == "real":
        # 0.3 over 0.30000000000000004 is an edit, but nobody types all but the last two digits.
        is_typed = significant_digits(value) < SHEET_DIGITS - 2
        return before is not None and not is_typed and value in as_a_sheet_keeps(before)
    if before is not None and (is_long or is_scientific) and _is_rounding(value, before):
        return True
    return is_long and (is_scientific or cell.kind is Kind.NUMBER)


def _is_respelled(text: str, old: str) -> bool:
    """Whether reading `old` as a number or a bool, and writing that, could give `text`."""
    if BOOL_WORDS.get(text.lower(), "") == old.lower() != "":
        return True
    new, before = read_number(text) or read_number(text, ","), read_number(old.strip())
    if not new or not before:
        return False
    is_long = significant_digits(value_of(before)) > SHEET_DIGITS or "e" in new
    return value_of(new) == value_of(before) or (
        is_long and _is_rounding(value_of(new), value_of(before))
    )
