"""The command line of vlksheet."""

import argparse
import codecs
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

import valkor
from valkor import _core
from valkor._core import Handle
from valkor.sheet import csv_file, xlsx_file
from valkor.sheet.cells import CellReader, Leaf, to_cell
from valkor.sheet.grid import EMPTY, Cell, Grid, Kind, SheetError, UsageError, quoted
from valkor.sheet.header import Header, find_header_row, read_header
from valkor.sheet.importer import Importer
from valkor.sheet.numerals import SHEET_DIGITS, decimal_mark_shown
from valkor.sheet.project import Validation, read_settings
from valkor.sheet.records import Records, column_name

_MOST_MESSAGES = 100
_DELIMITERS = {".csv": ",", ".tsv": "\t"}


def _say(message: str, stream: TextIO) -> None:
    """Prints one line, with nothing in it that could act on a terminal."""
    line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in message)
    encoding = stream.encoding or "utf-8"
    print(line.encode(encoding, "backslashreplace").decode(encoding), file=stream)


def _export_grid(records: Records, digits: int) -> Grid:
    columns = [steps for steps in records.columns if steps != records.id_steps]
    names = [records.id_column, *map(column_name, columns)]
    grid = [[Cell(Kind.TEXT, name) for name in names]]
    for text, index in records.ids.items():
        row = records.leaves[index]
        id_leaf = Leaf("text" if records.is_map else "integer", text)
        if records.id_steps:
            id_leaf = row[records.id_steps]
        # An id is matched by its text, so only a plain integer is stored as a number.
        is_plain = id_leaf.type == "integer" and (text == "0" or text[0] in "123456789")
        grid.append([to_cell(id_leaf if is_plain else Leaf("text", text), digits)])
        grid[-1] += [to_cell(row[s], digits) if s in row else EMPTY for s in columns]
    return grid


def _export(records: Records, options: argparse.Namespace) -> None:
    out = Path(options.sheet_file)
    suffix = out.suffix.lower()
    if suffix == ".xlsx":
        data = xlsx_file.write(_export_grid(records, SHEET_DIGITS), str(out))
    elif suffix in _DELIMITERS:
        data = csv_file.write(_export_grid(records, csv_file.DIGITS), _DELIMITERS[suffix])
    else:
        raise UsageError(f"{out}: error: the name must end in .csv, .tsv or .xlsx")
    _core.replace_file(os.fsencode(out), data)


def _was_misread(grid: Grid | SheetError) -> bool:
    """Whether the first cell starts with a byte order mark that was taken for three letters."""
    first = grid[0][0].text if isinstance(grid, list) and grid and grid[0] else ""
    return first.startswith(codecs.BOM_UTF8.decode("latin-1"))


def _read_table(records: Records, options: argparse.Namespace) -> tuple[Grid, int, str]:
    """The cells, the header's row, and the delimiter, which for a workbook is a comma."""
    file = options.sheet_file
    data = Path(file).read_bytes()
    suffix = Path(file).suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise UsageError(f"{file}: error: {suffix} files cannot be read (save it as .xlsx or .csv)")
    is_workbook = suffix in (".xlsx", ".xlsm")
    grids: dict[str, Grid | SheetError]
    if is_workbook:
        grids = {**xlsx_file.read(data, file)}
    else:
        grids = csv_file.read(data, file, options.encoding)
    if is_workbook and options.sheet is not None:
        if options.sheet not in grids:
            names = ", ".join(map(quoted, grids))
            raise SheetError(
                f"{file}: error: there is no sheet {quoted(options.sheet)}, only {names}"
            )
        grids = {options.sheet: grids[options.sheet]}

    found = [
        (header, name, grid)
        for name, grid in grids.items()
        if isinstance(grid, list) and (header := find_header_row(grid, records))
    ]
    if not found:
        if any(map(_was_misread, grids.values())):
            raise SheetError(
                f"{file}:A1: error: a spreadsheet opened this UTF-8 file in another encoding "
                "(open the exported file again as UTF-8, or export .xlsx)"
            )
        raise next(
            (error for error in grids.values() if isinstance(error, SheetError)),
            SheetError(
                f"{file}: error: no row has the column {records.id_column}, which matches rows to "
                "records (add it, or name another field with --id)"
            ),
        )
    if is_workbook and len(found) > 1:
        names = " and ".join(quoted(name) for _, name, _ in found)
        raise SheetError(f"{file}: error: the sheets {names} could each be meant (use --sheet)")
    header, name, grid = max(found, key=lambda candidate: candidate[0].score)
    return grid, header.row, "," if is_workbook else name


def _cell_reader(grid: Grid, header: Header, records: Records, delimiter: str) -> CellReader:
    """A reader for the decimal mark that the sheet's numbers show, or for both if they do not."""
    columns = [c for c, steps in header.fields.items() if "text" not in records.types[steps]]
    texts = {
        cells[column].text
        for cells in grid[header.row + 1 :]
        for column in columns
        if column < len(cells) and cells[column].kind is not Kind.NUMBER
    }
    if delimiter == "," and not any("," in text for text in texts):
        return CellReader(".")
    shown = set(map(decimal_mark_shown, texts)) - {None}
    if shown != {"."}:
        return CellReader("," if shown == {","} else ".,")
    # A spreadsheet with a decimal comma keeps an exported 2.5 as text, so that proves little.
    exported = {
        csv_file.spell(Cell(Kind.NUMBER, leaf.text))
        for row in records.leaves
        for leaf in row.values()
    }
    if any(map(decimal_mark_shown, texts - exported)):
        return CellReader(".")
    return CellReader(".,", point_is_likely=True)


def _import(root: Handle, records: Records, options: argparse.Namespace, pack_width: int) -> None:
    file = options.sheet_file
    validation = Validation(root, options.file, options.schema)
    grid, row, delimiter = _read_table(records, options)
    header = read_header(grid, row, records, file)
    mark = {"point": ".", "comma": ","}.get(options.decimal)
    reader = CellReader(mark) if mark else _cell_reader(grid, header, records, delimiter)
    importer = Importer(records, header, reader, file)
    importer.run(grid, options.prune)
    validation.check(importer.rows, header, records.id_steps or (), file)
    if (importer.changed or importer.added or importer.removed) and not options.dry_run:
        path = os.fsencode(options.file)
        root.write(path, binary=root.was_binary(), refuse_changed=True, pack_width=pack_width)
    summary = (
        f"{options.file}: {_count(importer.changed, 'cell')} changed, "
        f"{_count(importer.added, 'row')} added, {importer.removed} removed"
    )
    if importer.missing:
        summary += f"; {importer.missing} not in the sheet, which --prune would remove"
    _say(summary + (" (not saved)" if options.dry_run else ""), sys.stdout)


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="vlksheet",
        description="Takes records to a spreadsheet, and brings them back.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"vlksheet {valkor.__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    out = commands.add_parser("export", help="write a row for each record")
    back = commands.add_parser("import", help="change the cells that differ, and add new rows")
    for command, name in ((out, "OUT"), (back, "IN")):
        command.allow_abbrev = False
        command.add_argument("file", metavar="FILE", help="a .vlk or .vlkb file")
        command.add_argument("path", metavar="PATH", help="a list or map of records; . is the root")
        command.add_argument("sheet_file", metavar=name, help="a .csv, .tsv or .xlsx file")
        command.add_argument(
            "--id", metavar="FIELD", help="the field that identifies a record, or (index)"
        )
    back.add_argument("--prune", action="store_true", help="remove records that have no row")
    back.add_argument("--schema", metavar="FILE", help="in place of the one that .valkor names")
    back.add_argument(
        "-n", "--dry-run", action="store_true", help="check and count, but do not save"
    )
    back.add_argument("--sheet", metavar="NAME", help="the workbook's sheet")
    back.add_argument("--decimal", choices=("point", "comma"), help="the decimal mark of numbers")
    back.add_argument("--encoding", metavar="NAME", help="that of a CSV file that is not Unicode")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 0, 1 for a mistake in the data, or 2 for any other trouble."""
    options = _parser().parse_args(arguments)
    try:
        root = valkor.Document.read(options.file)._handle
        settings = read_settings(options.file)
        records = Records(root, options.file, options.path, options.id, settings.ids)
        if options.command == "export":
            _export(records, options)
        else:
            _import(root, records, options, settings.pack_width)
    except SheetError as error:
        for message in error.args[:_MOST_MESSAGES]:
            _say(message, sys.stderr)
        if len(error.args) > _MOST_MESSAGES:
            _say(f"vlksheet: and {len(error.args) - _MOST_MESSAGES} more errors", sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except valkor.Error as error:
        _say(str(error), sys.stderr)
        return 2 if isinstance(error, OSError) else 1
    except OSError as error:
        _say(f"{error.filename or 'vlksheet'}: error: {error.strerror}", sys.stderr)
        return 2
    return 0
