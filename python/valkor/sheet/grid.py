"""A sheet's cells, whatever file they are in, and the messages about them."""

from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    TEXT = auto()  # stored as text, or marked as text with an apostrophe
    NUMBER = auto()  # spelled with a point
    BOOL = auto()
    UNTYPED = auto()  # as a CSV file has it
    UNUSABLE = auto()  # its text is the reason


class Cell(NamedTuple):
    kind: Kind
    text: str
    written: str = ""  # what a CSV file has, where `text` is something else


EMPTY = Cell(Kind.UNTYPED, "")

Grid = list[list[Cell]]


class SheetError(Exception):
    """Why a command cannot go on. Each argument is one complete message."""


class UsageError(SheetError):
    """The same, where the fault is in the command line, the installation or the project."""


class CellError(Exception):
    """What is wrong with one cell, whose address the caller knows."""


def address(row: int, column: int) -> str:
    """The name of a cell, such as B7, from indexes that start at 0."""
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def quoted(text: str) -> str:
    """Some of a user's text, for a message."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'
