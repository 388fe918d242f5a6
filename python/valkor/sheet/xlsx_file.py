"""Reading and writing .xlsx workbooks, through openpyxl."""

import datetime
import io
import re
import warnings
from typing import Any

from valkor.sheet.csv_file import unmarked
from valkor.sheet.grid import EMPTY, Cell, Grid, Kind, SheetError, UsageError, address
from valkor.sheet.numerals import SHEET_DIGITS

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 1_048_576, 16_384, 32_767
# In a workbook _x000D_ stands for a character, so its underscore must be written as _x005F_.
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{1,4}_)")


def _openpyxl() -> Any:
    try:
        import openpyxl
    except ImportError:
        raise UsageError(
            "vlksheet: error: .xlsx needs openpyxl (install it, or use .csv)"
        ) from None
    return openpyxl


def write(grid: Grid, file: str) -> bytes:
    if len(grid) > _MOST_ROWS or len(grid[0]) > _MOST_COLUMNS:
        raise SheetError(
            f"{file}: error: {len(grid)} rows of {len(grid[0])} columns are more than a sheet holds"
        )
    book = _openpyxl().Workbook()
    sheet = book.active
    sheet.freeze_panes = "B2"
    for row, cells in enumerate(grid):
        for column, (kind, text, _) in enumerate(cells):
            if len(_LIKE_AN_ESCAPE.sub("_x005F_", text)) > _LONGEST_TEXT:
                raise SheetError(
                    f"{file}:{address(row, column)}: error: {grid[0][column].text} is longer "
                    f"than the {_LONGEST_TEXT} characters that a cell holds (use .csv)"
                )
            if not text:
                continue
            cell = sheet.cell(row + 1, column + 1)
            if kind is Kind.NUMBER:
                cell.value = float(text)
            elif kind is Kind.BOOL:
                cell.value = text == "true"
            else:
                cell.value = _LIKE_AN_ESCAPE.sub("_x005F_", text)
                cell.data_type = "s"  # even if it looks like a formula or an error
                if kind is Kind.TEXT:
                    cell.number_format = "@"  # and so is what is typed over it
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _read_cell(stored: Any, is_formula: bool) -> Cell:
    value = stored.value
    if value is None:
        if is_formula and stored.data_type != "str":
            hint = "open the workbook in a spreadsheet program, and save it"
            return Cell(Kind.UNUSABLE, f"the formula has no stored value ({hint})")
        return EMPTY
    if stored.data_type == "e":
        return Cell(Kind.UNUSABLE, f"the cell shows the error {value}")
    if isinstance(value, bool):
        return Cell(Kind.BOOL, str(value).lower())
    if isinstance(value, float) and is_formula:
        # The digits past those that the designer sees are the arithmetic's own error.
        return Cell(Kind.NUMBER, f"{value:.{SHEET_DIGITS}g}")
    if isinstance(value, int | float):
        return Cell(Kind.NUMBER, repr(value).removesuffix(".0"))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        hint = "type an apostrophe and then the text, or format the cell as a number"
        return Cell(
            Kind.UNUSABLE, f"the spreadsheet has made this a date or a time, {value} ({hint})"
        )
    text = str(value).replace("_x005F_", "_").replace("\r\n", "\n")
    # A CSV file that was saved as a workbook still has its apostrophes.
    return Cell(Kind.TEXT, text if stored.number_format == "@" else unmarked(text))


def _read_sheet(values: Any, formulas: Any) -> Grid:
    grid: Grid = []

    def put(row: int, column: int, cell: Cell) -> None:
        grid.extend([] for _ in range(row - len(grid)))
        grid[row - 1] += [EMPTY] * (column - len(grid[row - 1]))
        grid[row - 1][column - 1] = cell

    # The public ways to walk a sheet make every empty cell up to the last one that has a style.
    for (row, column), stored in values._cells.items():
        cell = _read_cell(stored, formulas.cell(row, column).data_type == "f")
        if cell.text:
            put(row, column, cell)
    width = max(map(len, grid), default=0)
    for merged in values.merged_cells.ranges:
        if values.cell(merged.min_row, merged.min_col).value is None:
            continue
        for row in range(merged.min_row, min(merged.max_row, len(grid)) + 1):
            for column in range(merged.min_col, min(merged.max_col, width) + 1):
                if (row, column) != (merged.min_row, merged.min_col):
                    put(row, column, Cell(Kind.UNUSABLE, "the cell is merged (unmerge it)"))
    return [row + [EMPTY] * (width - len(row)) if row else row for row in grid]


def read(data: bytes, file: str) -> dict[str, Grid]:
    """Each sheet, by its name."""
    load = _openpyxl().load_workbook
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that it would not save
            values, formulas = (load(io.BytesIO(data), data_only=only) for only in (True, False))
    except Exception as error:  # it lets those of zipfile, the XML parser and others through
        raise SheetError(f"{file}: error: this is not a readable .xlsx workbook: {error}") from None
    return {sheet.title: _read_sheet(sheet, formulas[sheet.title]) for sheet in values.worksheets}
