"""Setting and clearing the fields of one record."""

from collections.abc import Set

from valkor import _core
from valkor._core import Handle
from valkor._views import build, is_single
from valkor.sheet.cells import Leaf, read_leaf
from valkor.sheet.grid import CellError
from valkor.sheet.records import Steps, column_name, leaves, members


def set_field(record: Handle, steps: Steps, leaf: Leaf, cleared: Set[Steps]) -> None:
    """Makes what is missing on the way. A value is in the way unless its own cell was cleared."""
    handle = record
    for size, step in enumerate(steps):
        kind = "list" if isinstance(step, int) else "object"
        if handle.kind() not in (kind, "empty"):
            is_free = not handle.size() and (
                steps[:size] in cleared or read_leaf(handle).type == "blank"
            )
            if not is_free:
                name = column_name(steps[:size]) or "the record"
                article = "a list" if kind == "list" else "an object"
                raise CellError(f"{name} is not {article} in this row (clear it, or this cell)")
            handle.update(build([] if kind == "list" else {}))
        if isinstance(step, int) and step > handle.size():
            before = column_name((*steps[:size], handle.size()))
            raise CellError(f"{before} is empty, so nothing can follow it (fill it first)")
        if handle.child(step) is None:
            handle.insert(step, build({}))
        child = handle.child(step)
        assert child is not None
        handle = child
    if any((*steps, *inner) not in cleared for inner in leaves(handle)):
        raise CellError(f"{column_name(steps)} has fields in this row (clear them, or this cell)")
    handle.update(build(leaf.text) if leaf.type == "text" else _core.parse(leaf.text))


def clear_fields(record: Handle, cleared: Set[Steps]) -> list[Steps]:
    """Empties a text, and removes any other value, or a container all of whose cells are cleared.

    Returns the numbers and bools that cannot go, as later elements would take their place.
    """
    containers = {steps[:size] for steps in cleared for size in range(1, len(steps))}
    stuck = []
    pending: list[tuple[Steps, Handle]] = [((), record)]
    while pending:
        base, container = pending.pop()
        in_list = container.kind() == "list"
        for step, child in reversed(list(members(container))):
            steps = (*base, step)
            if child.size() and steps in containers:
                if any((*steps, *inner) not in cleared for inner in leaves(child)):
                    pending.append((steps, child))
                elif child.kind() == "list" and not in_list:
                    child.update(build([]))
                else:
                    child.remove()
            elif not child.size() and steps in cleared:
                is_last = in_list and step == container.size() - 1
                if is_single(child) and read_leaf(child).type == "text" and not is_last:
                    child.update(build(""))
                elif in_list and not is_last:
                    stuck.append(steps)
                else:
                    child.remove()
    return stuck
