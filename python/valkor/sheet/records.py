"""The records in a document: their ids, their leaves, and the names of the leaves' columns."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from valkor._core import Handle
from valkor._views import children, is_single
from valkor.sheet.cells import Type, read_leaf
from valkor.sheet.grid import SheetError, UsageError, quoted

Steps = tuple[str | int, ...]

# The id columns that are no field: of a map, and of a list whose records have no id.
KEY_COLUMN = "(key)"
INDEX_COLUMN = "(index)"

_OTHER_ID = f"name another field with --id, or go by position with --id '{INDEX_COLUMN}'"
_USUAL_ID_KEYS = ("id", "uuid", "guid", "iid", "uid", "name")
# A key that a spreadsheet might change, or that reads as something else, goes in quotes.
_PLAIN_KEY = re.compile(r'[^\W\d][^.\[\]{}"]*(?<!\s)')
_STEP = re.compile(
    r'\[(?P<index>[0-9]{1,9})\]|\{(?P<quoted>"(?:[^"\\]|\\.)*")\}|(?:^|\.)(?P<plain>[^.\[\]{}]+)'
)


def column_name(steps: Steps) -> str:
    """The path from a record to a leaf, such as Stats.Hp or Tags[0]."""
    name = ""
    for step in steps:
        if isinstance(step, int):
            name += f"[{step}]"
        elif _PLAIN_KEY.fullmatch(step) and step.isprintable():
            name += f".{step}" if name else step
        else:
            name += "{" + json.dumps(step, ensure_ascii=not step.isprintable()) + "}"
    return name


def parse_column_name(name: str) -> Steps | None:
    steps: list[str | int] = []
    at = 0
    while step := _STEP.match(name, at):
        at = step.end()
        try:
            steps.append(
                int(step["index"]) if step["index"] else step["plain"] or json.loads(step["quoted"])
            )
            str(steps[-1]).encode()  # an escape may be half of a surrogate pair
        except ValueError:
            return None
    return tuple(steps) if steps and at == len(name) else None


def members(container: Handle) -> Iterator[tuple[str | int, Handle]]:
    """Each child with its index or key. Of a repeated key, only the first."""
    if container.kind() == "list":
        return enumerate(children(container))
    firsts: dict[str, Handle] = {}
    for child in children(container):
        firsts.setdefault(child.key(), child)
    return iter(firsts.items())


def leaves(record: Handle) -> dict[Steps, Handle]:
    """The single values and empty containers in a record, in reading order."""
    found = {}
    pending: list[tuple[Steps, Handle]] = [((), record)]
    while pending:
        steps, handle = pending.pop()
        if handle.size():
            pending += [((*steps, step), child) for step, child in members(handle)][::-1]
        elif steps:
            found[steps] = handle
    return found


class Records:
    """A list or map of records. `id_steps` is the id's field, or None for a key or an index."""

    def __init__(
        self, root: Handle, file: str, path: str, id_field: str | None, project_ids: Sequence[str]
    ) -> None:
        self._file = file
        found = root.select("" if path == "." else path)
        if len(found) != 1:
            raise SheetError(
                f"{file}: error: {quoted(path)} leads to {len(found) or 'no'} values, "
                "and must lead to one list or object of records"
            )
        self.container = found[0]
        if is_single(self.container):
            raise self.error_at(self.container, "is not a list or an object of records")
        # `{}` may become either, and only a list takes --id.
        kind = self.container.kind()
        self.is_map = kind == "object" or (kind == "empty" and id_field is None)
        self.handles = children(self.container)
        for record in self.handles:
            if is_single(record):
                raise self.error_at(record, "is a single value, where a row needs a record")
        self.leaves = [
            {steps: read_leaf(leaf) for steps, leaf in leaves(record).items()}
            for record in self.handles
        ]
        self.types: dict[Steps, set[Type]] = defaultdict(set)
        for row in self.leaves:
            for steps, leaf in row.items():
                self.types[steps].add(leaf.type)
        # The order in which each field and container was first seen.
        self.ranks: dict[Steps, int] = {}
        self.columns = sorted(
            dict.fromkeys(steps for row in self.leaves for steps in row), key=self._rank
        )
        self.id_steps = self._choose_id(id_field, project_ids)
        self.ids = self._read_ids()

    def _rank(self, steps: Steps) -> list[int]:
        """Sorting by this keeps the columns of one container together."""
        return [self.ranks.setdefault(steps[: i + 1], len(self.ranks)) for i in range(len(steps))]

    def error_at(self, handle: Handle, reason: str) -> SheetError:
        line, column = handle.position()
        place = f"{self._file}:{line}:{column}" if line else self._file
        return SheetError(f"{place}: error: {handle.path()} {reason}")

    @property
    def id_column(self) -> str:
        if self.id_steps:
            return column_name(self.id_steps)
        return KEY_COLUMN if self.is_map else INDEX_COLUMN

    def _choose_id(self, id_field: str | None, project_ids: Sequence[str]) -> Steps | None:
        if id_field is not None:
            if self.is_map:
                raise self.error_at(self.container, "is a map, whose keys are its ids: drop --id")
            if id_field == INDEX_COLUMN:
                return None
            if not (steps := parse_column_name(id_field)):
                raise UsageError(f"vlksheet: error: --id {quoted(id_field)} is not a field's path")
            return steps
        for key in () if self.is_map else project_ids:
            if (key,) in self.types:
                return (key,)
        for usual in () if self.is_map else _USUAL_ID_KEYS:
            for steps in self.columns:
                if len(steps) == 1 and str(steps[0]).lower() == usual:
                    ids = {row[steps].text for row in self.leaves if steps in row} - {""}
                    # A name need not be an id, but a repeated id is a mistake to report.
                    if usual != "name" or len(ids) == len(self.leaves):
                        return steps
        return None

    def _read_ids(self) -> dict[str, int]:
        ids: dict[str, int] = {}
        for index, record in enumerate(self.handles):
            if self.id_steps:
                leaf = self.leaves[index].get(self.id_steps)
                if leaf is None or leaf.type == "blank" or not leaf.text.strip():
                    hint = f"give it one, or {_OTHER_ID}"
                    raise self.error_at(record, f"has no {self.id_column} ({hint})")
                text = leaf.text
            else:
                text = record.key() if self.is_map else str(index)
            if ids.setdefault(text, index) != index:
                hint = "change one" + ("" if self.is_map else f", or {_OTHER_ID}")
                reason = f"has the id {quoted(text)}, as an earlier record does ({hint})"
                raise self.error_at(record, reason)
        return ids
