"""Holding an import to a schema, with each finding at the address of its cell."""

from collections import Counter

from valkor import Document, Finding, Schema
from valkor._core import Handle
from valkor.sheet.grid import SheetError, address
from valkor.sheet.header import Header
from valkor.sheet.records import Steps


class Validation:
    """Start it before the import, so that it knows which errors the file had already."""

    def __init__(self, document: Document, schema: Schema) -> None:
        self._document = document
        self._schema = schema
        self._earlier = Counter((error.rule, error.reason) for error in self._errors())

    def _errors(self) -> list[Finding]:
        findings = self._document.validate(self._schema, max_findings=2**31 - 1)
        return [finding for finding in findings if finding.severity == "error"]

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
            if cell := addresses.get(error.path):
                messages.append(f"{file}:{cell}: error: {error.message.partition('error: ')[2]}")
            elif self._earlier[error.rule, error.reason] > 0:
                self._earlier[error.rule, error.reason] -= 1
            else:
                messages.append(error.message)
        if messages:
            raise SheetError(*messages)
