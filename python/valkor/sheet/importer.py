"""Bringing a sheet's rows into a document in memory. The caller saves it if nothing was wrong."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from valkor import Error
from valkor._core import Handle
from valkor._views import build
from valkor.sheet.cells import CellReader, Leaf, Type, comparable, made_by_spreadsheet, shows
from valkor.sheet.dates import is_convertible, may_be_converted, numbers_of, pattern_of
from valkor.sheet.fields import clear_fields, set_field
from valkor.sheet.grid import EMPTY, Cell, CellError, Grid, Kind, SheetError, address, quoted
from valkor.sheet.header import Header, fold
from valkor.sheet.numerals import as_a_sheet_keeps, read_number, value_of
from valkor.sheet.records import Records, Steps, column_name

_TOTAL = re.compile(r"((grand |sub ?)?totals?|sum|summe|gesamt|average|mean|итого|合計|合计):?")


class Importer:
    def __init__(self, records: Records, header: Header, reader: CellReader, file: str) -> None:
        self._records = records
        self._header = header
        self._reader = reader
        self._file = file
        self._errors: list[str] = []
        self._types = records.types
        self._by_text = {comparable(text).strip(): text for text in records.ids}
        self._by_text |= {comparable(text): text for text in records.ids}
        numbers = {value_of(number): text for text in records.ids if (number := read_number(text))}
        self._by_number = {
            rounded: text for value, text in numbers.items() for rounded in as_a_sheet_keeps(value)
        } | numbers
        self._row_of_id: dict[str, int] = {}
        self._names = {fold(column_name(steps)) for steps in header.fields.values()}
        self.rows: list[tuple[int, Handle]] = []
        self.changed = self.added = self.removed = self.missing = 0

    @contextmanager
    def _at(self, row: int, column: int) -> Iterator[None]:
        """Notes what goes wrong with one cell, and goes on."""
        try:
            yield
        except (CellError, Error) as error:
            reason = error.reason if isinstance(error, Error) else error
            self._errors.append(f"{self._file}:{address(row, column)}: error: {reason}")

    def run(self, grid: Grid, prune: bool) -> None:
        names = [fold(cell.text) for cell in grid[self._header.row]]
        header_is_an_id = names[self._header.id_column] in map(fold, self._records.ids)
        for row in range(self._header.row + 1, len(grid)):
            cells = grid[row]
            is_repeated_header = all(fold(c.text) == n for c, n in zip(cells, names, strict=False))
            # A lone cell that reads like the header is more likely an id.
            if header_is_an_id or not (is_repeated_header and len(cells) >= len(names) > 1):
                self._import_row(row, cells)
        self._refuse_recased_ids()
        self._refuse_converted_ids(grid)
        if self._errors:
            raise SheetError(*self._errors)
        missing = {at for text, at in self._records.ids.items() if text not in self._row_of_id}
        if prune and missing:
            container = self._records.container
            container.arrange(tuple(at for at in range(container.size()) if at not in missing))
        self.removed, self.missing = (len(missing), 0) if prune else (0, len(missing))

    def _refuse_recased_ids(self) -> None:
        """Spreadsheets capitalise what is typed, which must not replace a record with a new one."""
        ids = self._records.ids
        without_row = {fold(text): text for text in ids if text not in self._row_of_id}
        for text, row in self._row_of_id.items():
            with self._at(row, self._header.id_column):
                if text not in ids and fold(text) in without_row:
                    raise CellError(
                        f"there is no record {quoted(text)} (did you mean "
                        f"{quoted(without_row[fold(text)])}? To add a record, keep that row too)"
                    )

    def _refuse_converted_ids(self, grid: Grid) -> None:
        """Nor must an id that came back as a date."""
        ids, column = self._records.ids, self._header.id_column
        without_row = [text for text in ids if text not in self._row_of_id and is_convertible(text)]
        by_numbers = {numbers_of(text): text for text in without_row}
        by_pattern = {pattern_of(text): text for text in without_row}
        for text, row in self._row_of_id.items() if without_row else ():
            if text not in ids and grid[row][column].kind is not Kind.TEXT:
                with self._at(row, column):
                    for old in (by_numbers.get(numbers_of(text), ""), *by_pattern.values()):
                        if may_be_converted(text, old):
                            raise made_by_spreadsheet(text, f"an id such as {quoted(old)}")

    def _import_row(self, row: int, cells: list[Cell]) -> None:
        header = self._header
        for column in [*header.unnamed, *range(header.width, len(cells))]:
            with self._at(row, column):
                if column < len(cells) and cells[column].text.strip():
                    raise CellError(
                        f"{quoted(cells[column].text)} is in a column without a name "
                        "(name a field there, or write # to leave the column out)"
                    )
        used = [column for column in (header.id_column, *header.fields) if column < len(cells)]
        if not any(cells[column].text.strip() for column in used):
            return
        with self._at(row, header.id_column):
            id_cell = cells[header.id_column] if header.id_column < len(cells) else EMPTY
            new_id = self._read_id(id_cell, row)
            first = self._row_of_id.setdefault(new_id.text, row)
            if first != row:
                raise CellError(f"the id {quoted(new_id.text)} is in row {first + 1} too")
            index = self._records.ids.get(new_id.text)
            if index is None:
                self._refuse_footer(id_cell, [cells[column] for column in used])
            record = self._add_record(new_id) if index is None else self._records.handles[index]
            self.rows.append((row, record))
            changed = self._import_fields(row, cells, record, index)
            self.changed += changed if index is not None else 0

    def _read_id(self, cell: Cell, row: int) -> Leaf:
        records = self._records
        is_index = not records.is_map and not records.id_steps
        for text in filter(None, (cell.text, cell.written, cell.text.strip())):
            known = text if text in records.ids else self._by_text.get(comparable(text))
            if known is not None:
                return Leaf("text", known)
        if cell.kind is Kind.UNUSABLE:
            raise CellError(cell.text)
        if not cell.text.strip():
            if is_index:
                return Leaf("text", f"row {row}")
            raise CellError(f"the row has no {records.id_column}")
        if is_index:
            raise CellError(f"there is no record {quoted(cell.text)} (leave it empty in a new row)")
        # An id that is another spelling of a known number is that record's, or is refused.
        number = read_number(cell.text.strip()) or read_number(cell.text.strip(), ",")
        known = self._by_number.get(value_of(number)) if number else None
        old = None if known is None else Leaf("text", known)
        if known is not None and records.id_steps:
            old = self._records.leaves[records.ids[known]][records.id_steps]
        if number and cell.kind is not Kind.TEXT and not old:
            self._reader.read(cell, None, {"integer"})  # refuses one that has lost digits
        return self._reader.read(
            cell, old, self._types[records.id_steps] if records.id_steps else {"text"}
        )

    def _refuse_footer(self, id_cell: Cell, cells: list[Cell]) -> None:
        """What people write below a table must not become a record."""
        if _TOTAL.fullmatch(fold(id_cell.text)):
            raise CellError(
                f"{quoted(id_cell.text)} looks like a row of totals "
                "(remove it, or add that record to the file first)"
            )
        if self._header.fields and not any(c.text.strip() for c in cells if c is not id_cell):
            raise CellError(
                f"{quoted(id_cell.text)} is alone in its row, and may be a note "
                "(remove it, or fill a field of the new record)"
            )
        if fold(id_cell.text) == fold(self._records.id_column) and any(
            fold(cell.text) in self._names for cell in cells
        ):
            raise CellError(
                "this looks like the header of a second table (put all rows under one header)"
            )

    def _add_record(self, new_id: Leaf) -> Handle:
        records = self._records
        step = new_id.text if records.is_map else records.container.size()
        records.container.insert(step, build({}))
        record = records.container.child(step)
        assert record is not None
        if records.id_steps:
            set_field(record, records.id_steps, new_id, set())
        self.added += 1
        return record

    def _import_fields(self, row: int, cells: list[Cell], record: Handle, index: int | None) -> int:
        old = {} if index is None else self._records.leaves[index]
        cleared: dict[Steps, int] = {}
        edits: dict[Steps, tuple[int, Leaf]] = {}
        for column, steps in self._header.fields.items():
            before = old.get(steps)
            cell = cells[column] if column < len(cells) else None
            if cell and cell.text and (cell.text.strip() or "text" in self._types[steps]):
                with self._at(row, column):
                    leaf = self._reader.read(cell, before, self._column_types(steps))
                    if leaf != before:
                        edits[steps] = column, leaf
            elif before and not shows(EMPTY, before.text):
                with self._at(row, column):
                    if cell is None:
                        raise CellError(f"the row ends before {column_name(steps)}")
                    cleared[steps] = column

        # A new record takes the file's order of fields, wherever the sheet has moved its columns.
        for steps in sorted(edits, key=self._field_order):
            column, leaf = edits[steps]
            with self._at(row, column):
                set_field(record, steps, leaf, cleared.keys())
        for steps in clear_fields(record, cleared.keys()) if cleared else ():
            with self._at(row, cleared[steps]):
                raise CellError(
                    f"{column_name(steps)} is empty, but later elements are not "
                    "(fill it, or move them up)"
                )
        return len(edits) + len(cleared)

    def _column_types(self, steps: Steps) -> set[Type]:
        """A list's new element is like its first."""
        first = tuple(0 if isinstance(step, int) else step for step in steps)
        return self._types[steps] or self._types[first]

    def _field_order(self, steps: Steps) -> list[int]:
        ranks = self._records.ranks
        return [
            step if isinstance(step, int) else ranks.get(steps[:size], len(ranks))
            for size, step in enumerate(steps, 1)
        ]
