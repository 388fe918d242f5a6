"""Reading and writing CSV.

A spreadsheet guesses the type of each cell in such a file. So text that it might take for a number,
a date or a formula is written after an apostrophe, which reading takes off again.
"""

import csv
import io
import json
import re

from valkor.sheet.cells import BOOL_WORDS
from valkor.sheet.grid import Cell, Grid, Kind, SheetError, UsageError, quoted

# Excel saves a number as it shows it, and by default it shows no more digits than this.
DIGITS = 10

_ERROR_VALUES = re.compile(r"#(NULL!|DIV/0!|VALUE!|REF!|NAME\?|NUM!|N/A|SPILL!|CALC!|#+)|Err:\d{3}")

_MONTH_AND_NUMBER = re.compile(
    r"(jan|feb|f[eé]v|m[aä]r|a[pbv]r|ma[yi]|jun|jui|jul|au|sep|o[ck]t|nov|d[eéi][cz])"
    r"[^\W\d]*\W*\d[\d\W]*",
    re.IGNORECASE,
)


def _needs_apostrophe(text: str) -> bool:
    return bool(
        not (text[0].isalpha() or text[0] in "(_")
        or text != text.strip()
        or text.lower() in BOOL_WORDS
        or text.lower() in ("null", "inf", "nan")
        or re.fullmatch(r"\([\d\W]+\)|Err:\d+", text)
        or _MONTH_AND_NUMBER.fullmatch(text)
    )


def unmarked(text: str) -> str:
    """Takes off an apostrophe that export could have written, but not that of 'Tis."""
    return text[1:] if text[:1] == "'" and (text == "'" or _needs_apostrophe(text[1:])) else text


def spell(cell: Cell) -> str:
    if cell.kind is Kind.NUMBER:
        # Where the point groups thousands, as in German, 1.125 opens as 1125, but 1.1250 as text.
        return re.sub(r"(?<=\.\d{3})(?!\d)", "0", cell.text)
    is_marked = cell.kind is Kind.TEXT and cell.text and _needs_apostrophe(cell.text)
    return "'" + cell.text if is_marked else cell.text


def write(grid: Grid, delimiter: str) -> bytes:
    out = io.StringIO()
    plain = csv.writer(out, delimiter=delimiter)
    in_quotes = csv.writer(out, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    for row in grid:
        # A spreadsheet may split at other delimiters too, and run a formula that follows one.
        has_delimiter = any(re.search("[,;|]", cell.text) for cell in row)
        (in_quotes if has_delimiter else plain).writerow(map(spell, row))
    text = out.getvalue()
    # Excel takes a file for UTF-8 only if it has a byte order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _read_cell(text: str) -> Cell:
    text = text.replace("\r\n", "\n")
    if text.lstrip().startswith("'"):
        return Cell(Kind.TEXT, unmarked(text.lstrip()), text)
    text = text.strip()
    if literal := re.fullmatch(r'="([^"]*)"', text):  # another common way to mark text
        return Cell(Kind.TEXT, literal[1], text)
    if re.match(r"=[\w($+\-\"]", text):
        hint = "save its value, or put an apostrophe before text"
        return Cell(Kind.UNUSABLE, f"the formula {quoted(text)} has no stored value ({hint})", text)
    if _ERROR_VALUES.fullmatch(text):
        return Cell(Kind.UNUSABLE, f"the cell shows the error {text}", text)
    return Cell(Kind.UNTYPED, text)


def read(data: bytes, file: str, encoding: str | None) -> dict[str, Grid | SheetError]:
    """The file as each delimiter would split it."""
    try:
        text = data.decode(encoding or json.detect_encoding(data)).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SheetError(
            f"{file}:{line}: error: the file is not {error.encoding} "
            "(save it as CSV UTF-8, or name its encoding, as in --encoding cp1252)"
        ) from None
    except LookupError:
        raise UsageError(f"vlksheet: error: there is no encoding {quoted(str(encoding))}") from None
    csv.field_size_limit(2**31 - 1)
    return {
        delimiter: _split(text, delimiter, file)
        for delimiter in ",;\t|"
        if delimiter in text or delimiter == ","
    }


def _split(text: str, delimiter: str, file: str) -> Grid | SheetError:
    grid: Grid = []
    lines = io.StringIO(text.removesuffix("\x1a"), newline="")
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            grid.append([_read_cell(field) for field in row])
    except csv.Error as error:
        return SheetError(f"{file}: error: a quote in row {len(grid) + 1} is out of place: {error}")
    return grid
