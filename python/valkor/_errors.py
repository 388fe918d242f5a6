"""The exceptions, and the findings of a schema."""

import re
from dataclasses import dataclass

# Members of vlk_code.
_IO, _CHANGED = 7, 8

_MESSAGE = re.compile(
    r"(?:(?P<file>.*?)(?::?\b\d+:\d+)?: )??error: (?P<reason>.*?)"
    r"(?: \((?P<hint>(?:[^()]|\([^()]*\))*)\))?"
)


class Error(ValueError):
    """What is wrong, and where. `line` and `column` count from 1, and are 0 if there is none."""

    file: str = ""
    line: int = 0
    column: int = 0
    reason: str = ""
    hint: str = ""

    # The rest are named as in json.JSONDecodeError.
    doc: str = ""

    @property
    def pos(self) -> int:
        """The index in `doc`, the text that could not be read."""
        start = int(self.doc.startswith("\ufeff"))
        for _ in range(self.line - 1):
            start = self.doc.find("\n", start) + 1
        return start + self.column - 1 if self.doc else 0

    @property
    def lineno(self) -> int:
        return self.line

    @property
    def colno(self) -> int:
        return self.column

    @property
    def msg(self) -> str:
        return self.reason


class FileError(Error, OSError):
    """A file could not be read or saved."""


class ChangedError(FileError):
    """Someone else has saved the file since it was read."""


@dataclass(frozen=True)
class Finding:
    """One place where a document departs from its schema."""

    severity: str
    rule: str
    file: str
    line: int
    column: int
    path: str
    reason: str
    hint: str
    message: str

    def __str__(self) -> str:
        return self.message


def from_library(code: int, line: int, column: int, message: bytes) -> Error:
    """The exception for a vlk_error, whose other parts are only in its message."""
    text = message.decode(errors="replace")
    error = {_IO: FileError, _CHANGED: ChangedError}.get(code, Error)(text)
    error.line, error.column, error.reason = line, column, text
    if parts := _MESSAGE.fullmatch(text):
        error.file, error.reason, error.hint = parts.groups("")
    return error


def from_finding(finding: Finding) -> Error:
    error = Error(finding.message)
    error.file, error.line, error.column = finding.file, finding.line, finding.column
    error.reason, error.hint = finding.reason, finding.hint
    return error
