"""Finding a sheet's header row, and the field that each of its columns stands for."""

import difflib
import unicodedata
from typing import NamedTuple

from valkor.sheet.grid import Cell, CellError, Grid, Kind, SheetError, address, quoted
from valkor.sheet.records import Records, Steps, column_name, parse_column_name

_MOST_STEPS = 512


def fold(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


class HeaderRow(NamedTuple):
    score: tuple[int, int]  # how many cells name a known column, and how many are filled
    row: int


class Header(NamedTuple):
    row: int
    id_column: int
    fields: dict[int, Steps]  # by column; the id's is not among them
    unnamed: list[int]
    width: int


def find_header_row(grid: Grid, records: Records) -> HeaderRow | None:
    """The first of the rows that name the id's column and most others."""
    known = {fold(column_name(steps)) for steps in records.columns} | {fold(records.id_column)}
    best = None
    for row, cells in enumerate(grid[:1000]):
        names = {fold(cell.text) for cell in cells if cell.kind is not Kind.UNUSABLE} - {""}
        found = HeaderRow((len(names & known), len(names)), row)
        # A later row that only has more cells may be data, unless the earlier one is a bare title.
        if fold(records.id_column) in names and (
            best is None or found.score[0] > best.score[0] or best.score[1] == 1 < found.score[1]
        ):
            best = found
    return best


class _Names:
    """The columns that the file has, by their names in any letter case."""

    def __init__(self, records: Records, cells: list[Cell]) -> None:
        self._exact = {column_name(steps): steps for steps in records.columns}
        self._exact[records.id_column] = records.id_steps or ()
        self._folded: dict[str, set[Steps]] = {}
        for name, steps in self._exact.items():
            self._folded.setdefault(fold(name), set()).add(steps)
        self._containers = {
            fold(column_name(steps[:size])): steps[:size]
            for steps in records.columns
            for size in range(1, len(steps))
        }
        self._absent = self._folded.keys() - {fold(cell.text) for cell in cells}

    def field(self, cell: Cell) -> Steps:
        name = cell.text.strip()
        if cell.kind is Kind.UNUSABLE:
            raise CellError(cell.text)
        if name in self._exact:
            return self._exact[name]
        matches = self._folded.get(fold(name), set())
        if len(matches) > 1:
            names = " or ".join(sorted(map(column_name, matches)))
            raise CellError(f"{quoted(name)} could be {names} (match the letter case)")
        return next(iter(matches)) if matches else self._new_field(name)

    def _new_field(self, name: str) -> Steps:
        if not (steps := parse_column_name(name)):
            raise CellError(
                f"{quoted(name)} is not a field's path (start it with # to leave the column out)"
            )
        if len(steps) > _MOST_STEPS:
            raise CellError(f"{quoted(name)} nests deeper than a file may")
        if not isinstance(steps[-1], int):
            for close in difflib.get_close_matches(fold(name), self._absent, 1, 0.8):
                meant = column_name(min(self._folded[close], key=column_name))
                raise CellError(
                    f"there is no field {quoted(name)} "
                    f"(did you mean {meant}? To add a field, keep that column too)"
                )
        for size in range(len(steps) - 1, 0, -1):
            if container := self._containers.get(fold(column_name(steps[:size]))):
                return container + steps[size:]
        return steps


def read_header(grid: Grid, row: int, records: Records, file: str) -> Header:
    names = _Names(records, grid[row])
    columns: dict[Steps, int] = {}
    unnamed = []
    errors = []
    for column, cell in enumerate(grid[row]):
        try:
            if not cell.text.strip():
                unnamed.append(column)
            elif not cell.text.lstrip().startswith("#"):
                first = columns.setdefault(names.field(cell), column)
                if first != column:
                    raise CellError(f"{quoted(cell.text)} is in {address(row, first)} too")
        except CellError as error:
            errors.append(f"{file}:{address(row, column)}: error: {error}")
    id_column = columns.pop(records.id_steps or (), None)
    if errors or id_column is None:
        raise SheetError(*errors or [f"{file}: error: there is no column {records.id_column}"])
    fields = {column: steps for steps, column in columns.items()}
    return Header(row, id_column, fields, unnamed, len(grid[row]))
