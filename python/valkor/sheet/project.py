"""A file's project, and holding an import to a schema, with each finding at its cell's address."""

import os
from collections import Counter
from itertools import starmap
from typing import NamedTuple

from valkor import Finding, _core
from valkor._core import Handle
from valkor.sheet.grid import SheetError, UsageError, address
from valkor.sheet.header import Header
from valkor.sheet.records import Steps


class Settings(NamedTuple):
    ids: list[str]
    pack_width: int


def _refuse(messages: str) -> None:
    if messages:
        raise UsageError(*messages.removesuffix("\n").split("\n"))


def read_settings(file: str) -> Settings:
    """What the .valkor that governs the file says, if there is one."""
    ids, pack_width, messages = _core.project_settings(os.fsencode(file))
    _refuse(messages)
    return Settings(ids, pack_width)


class Validation:
    """Start it before the import, so that it knows which errors there were already.

    Without `schema` it takes the one that the project gives the file, and finds nothing if none.
    """

    def __init__(self, root: Handle, file: str, schema: str | None) -> None:
        self._root = root
        self._file = file
        self._schema = [] if schema is None else [os.fsencode(schema)]
        self._earlier = Counter(map(_without_place, self._errors()))

    def _errors(self) -> list[Finding]:
        found, messages = _core.check_in_project(self._root, os.fsencode(self._file), *self._schema)
        _refuse(messages)
        return [finding for finding in starmap(Finding, found) if finding.severity == "error"]

    def check(
        self, rows: list[tuple[int, Handle]], header: Header, id_steps: Steps, file: str
    ) -> None:
        """Fails for an error in a row, or a new one elsewhere, as when a pruned id is in use."""
        errors = self._errors()
        addresses: dict[str, str] = {}
        for row, record in rows if errors else ():
            addresses[record.path()] = address(row, header.id_column)
            for column, steps in [(header.id_column, id_steps), *header.fields.items()]:
                handle: Handle | None = record
                for step in steps:
                    if handle := handle and handle.child(step):
                        addresses.setdefault(handle.path(), address(row, column))
        messages = []
        for error in errors:
            if cell := error.file == self._file and addresses.get(error.path):
                messages.append(f"{file}:{cell}: error: {error.message.partition('error: ')[2]}")
            elif self._earlier[_without_place(error)] > 0:
                self._earlier[_without_place(error)] -= 1
            else:
                messages.append(error.message)
        if messages:
            raise SheetError(*messages)


def _without_place(finding: Finding) -> tuple[str, ...]:
    return finding.file, finding.rule, finding.reason
