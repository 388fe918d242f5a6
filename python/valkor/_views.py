"""Object and List: the containers of a document, as a mapping and a sequence that edit it."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, MutableSequence
from contextlib import suppress
from decimal import Decimal
from typing import Any, Literal, Self, SupportsIndex, overload
from weakref import WeakValueDictionary

from valkor import _core
from valkor._core import Handle

Place = Literal["above", "after", "inside", "below", "opener"]

# In the order of vlk_comment_place.
_PLACES = ("above", "after", "inside", "below", "opener")


# With up to this many views in use, asking each where it is beats searching a value for them.
_FEW_VIEWS = 32
# Each removal shifts the elements after it, so more than this many are made in one pass.
_FEW_REMOVALS = 64
# Identities from here up hold only until a .vlkb file's document is first edited.
_UNEDITED_BINARY = 2**63


class Views:
    """The views of one document that are in use. A container has one at a time."""

    def __init__(self, quoted_numbers: bool) -> None:
        self.quoted_numbers = quoted_numbers
        self._by_identity: WeakValueDictionary[int, View] = WeakValueDictionary()
        self._is_unedited_binary = False

    def _in_use(self) -> list["View"]:
        # This copies in one step, so another thread may add a view meanwhile.
        views = [reference() for reference in self._by_identity.valuerefs()]
        return [view for view in views if view is not None and view._views is self]

    def _identity(self, handle: Handle) -> int:
        identity = handle.identity()
        if identity >= _UNEDITED_BINARY:
            self._is_unedited_binary = True
        elif self._is_unedited_binary:
            views = self._in_use()
            self._is_unedited_binary, self._by_identity = False, WeakValueDictionary()
            for view in views:
                with suppress(ReferenceError):
                    self._by_identity[view._handle.identity()] = view
        return identity

    def _existing(self, handle: Handle) -> "View | None":
        identity = self._identity(handle)
        view = self._by_identity.get(identity)
        return view if view is not None and view._handle.same(handle) else None

    def wrap(self, handle: Handle) -> Any:
        """A view of a container, or a single value as plain data."""
        kind = handle.kind()
        if kind in ("bare", "text"):
            return handle.data(self.quoted_numbers)
        view_class = List if kind == "list" else Object
        view = self._existing(handle)
        if type(view) is not view_class:
            view = self._by_identity[handle.identity()] = view_class(handle, self)
        return view

    def _search(self, handle: Handle) -> Iterator["View"]:
        level = [handle]
        while level:
            yield from (view for view in map(self._existing, level) if view is not None)
            level = [child for each in level for child in children(each) if not is_single(child)]

    def _within(self, handle: Handle, spared: "View | None" = None) -> list[tuple["View", Handle]]:
        """The views of a value and of all in it, each with its place in one copy of the value."""
        if is_single(handle):
            return []
        views = self._in_use() if len(self._by_identity) <= _FEW_VIEWS else self._search(handle)
        ways = [(view, _way_down(handle, view._handle)) for view in views if view is not spared]
        found = []
        copy = None
        for view, way in ways:
            if way is not None:
                place = copy = copy or handle.clone()
                for index in way:
                    # Another thread may have edited the value since the way was found.
                    place = place.child(index) or place
                found.append((view, place))
        return found

    def _detach(self, found: Iterable[tuple["View", Handle]]) -> None:
        """Points views at their copies, so that they keep the old contents as a variable would."""
        views = Views(self.quoted_numbers)
        for view, copy in found:
            view._handle, view._views = copy, views
            views._by_identity[copy.identity()] = view

    def assign(self, handle: Handle, value: object) -> None:
        """Replaces a value. Its view is detached, and so are those within it that changed."""
        own = None if is_single(handle) else self._existing(handle)
        if own is not None and own is value:
            return
        source = build(value)
        found = self._within(handle)
        if isinstance(value, Backed):
            handle.copy_from(source)
        else:
            handle.update(source)
        if found:
            self._detach(pair for pair in found if pair[0] is own or _has_changed(*pair))

    def replace_elements(self, own: "View", elements: list[object]) -> None:
        """Updates a whole list, whose own view goes on showing it."""
        source = build(elements)
        found = self._within(own._handle, own)
        own._handle.update(source)
        self._detach(pair for pair in found if _has_changed(*pair))


def _way_down(outer: Handle, inner: Handle) -> list[int] | None:
    """The indexes that lead from one value to another, if that is in it."""
    indexes: list[int] = []
    at: Handle | None = inner
    with suppress(ReferenceError):
        while at is not None:
            if at.same(outer):
                return indexes[::-1]
            indexes.append(at.index())
            at = at.parent()
    return None


def _has_changed(view: "View", copy: Handle) -> bool:
    try:
        return bool(view._handle.data(False) != copy.data(False))
    except ReferenceError:
        return True


def _substitute(value: Any) -> object:
    if isinstance(value, Backed):
        return value._handle
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Decimal):
        return _core.parse(str(value)) if value.is_finite() else float(value)
    if str(getattr(value, "dtype", "")) == "float32":
        # With the digits that tell it from other floats, as C writes one: 0.1, not 0.10000000149.
        return value.astype(str).astype(float).tolist()
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers, array and memoryview
        return value.tolist()
    raise TypeError(f"Object of type {type(value).__name__} cannot be written as Valkor")


def build(value: object) -> Handle:
    """A new document that holds a copy of the value."""
    return _core.build(value, _substitute)


def is_single(handle: Handle) -> bool:
    return handle.kind() in ("bare", "text")


def children(handle: Handle) -> list[Handle]:
    return handle.select("[*]")


def _place_number(place: Place) -> int:
    if place not in _PLACES:
        raise ValueError(f"a comment's place is one of {', '.join(_PLACES)}, not {place!r}")
    return _PLACES.index(place)


class Backed:
    """What a document and its containers share. Paths start here, and "" is this value itself."""

    _handle: Handle
    _views: Views

    def __init__(self, handle: Handle, views: Views) -> None:
        self._handle = handle
        self._views = views

    def unwrap(self) -> Any:
        """A copy as plain dicts and lists."""
        return self._handle.data(self._views.quoted_numbers)

    def __eq__(self, other: object) -> bool:
        return bool(self.unwrap() == (other.unwrap() if isinstance(other, Backed) else other))

    __hash__ = None  # type: ignore[assignment]

    @property
    def path(self) -> str:
        """The path from the root, as messages spell it."""
        return self._handle.path()

    def _only(self, path: str) -> Handle:
        found = self._handle.select(path)
        if not found:
            raise KeyError(path)
        if len(found) > 1:
            raise ValueError(f"{path!r} leads to {len(found)} values, and one is needed")
        return found[0]

    def find(self, path: str) -> Any:
        """The one value at a path, such as "Items[Id=sword].Price"."""
        return self._views.wrap(self._only(path))

    def select(self, path: str) -> list[Any]:
        """Every value that a path leads to, such as "Items[*].Price"."""
        return [self._views.wrap(handle) for handle in self._handle.select(path)]

    def set(self, path: str, value: object) -> None:
        """Replaces the one value at a path."""
        handle = self._only(path)
        if handle.same(self._handle):
            handle.update(build(value))
        else:
            self._views.assign(handle, value)

    def position(self, path: str = "") -> tuple[int, int] | None:
        """The line and column where a value was read, if it was."""
        line, column = self._only(path).position()
        return (line, column) if line else None

    def comment(self, path: str = "", place: Place = "above") -> str:
        """The comments in one place, without their marks."""
        return self._only(path).comment(_place_number(place))

    def set_comment(self, path: str, text: str | None, place: Place = "above") -> None:
        """Replaces the comments in one place, or removes them for None."""
        self._only(path).set_comment(_place_number(place), text)


class View(Backed):
    """A container. Using one that was removed from its document raises ReferenceError."""

    def _take(self, child: Handle) -> Any:
        value = Views(self._views.quoted_numbers).wrap(child.clone())
        child.remove()
        return value

    def __bool__(self) -> bool:
        return self._handle.size() > 0

    def clear(self) -> None:
        for child in reversed(children(self._handle)):
            child.remove()

    def copy(self) -> Any:
        """A deep copy, with its comments, that belongs to no document."""
        return Views(self._views.quoted_numbers).wrap(self._handle.clone())

    def __copy__(self) -> Any:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Any:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        data = self.unwrap()
        return type(data), (data,)

    def __repr__(self) -> str:
        try:
            return repr(self.unwrap())
        except ReferenceError:
            return f"<removed valkor.{type(self).__name__}>"


class Object(View, MutableMapping[str, Any]):
    """An object in a document. Of a repeated key, it shows the first."""

    def _child(self, key: object) -> Handle:
        child = self._handle.child(key) if isinstance(key, str) else None
        if child is None:
            raise KeyError(key)
        return child

    def __getitem__(self, key: str) -> Any:
        return self._views.wrap(self._child(key))

    def __setitem__(self, key: str, value: object) -> None:
        if not isinstance(key, str):
            raise TypeError(f"keys must be str, not {type(key).__name__}")
        child = self._handle.child(key)
        if child is None:
            self._handle.insert(key, build(value))
        else:
            self._views.assign(child, value)

    def __delitem__(self, key: str) -> None:
        self._child(key).remove()
        while (repeat := self._handle.child(key)) is not None:
            repeat.remove()

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(child.key() for child in children(self._handle)))

    def __reversed__(self) -> Iterator[str]:
        return reversed(list(self))

    def __len__(self) -> int:
        return self._handle.key_count()

    def __or__(self, other: Mapping[str, Any]) -> dict[str, Any]:
        return {**self, **other}

    def __ror__(self, other: Mapping[str, Any]) -> dict[str, Any]:
        return {**other, **self}

    def __ior__(self, other: Mapping[str, Any] | Iterable[tuple[str, Any]]) -> Self:
        self.update(other)
        return self

    def pop(self, key: str, *default: Any) -> Any:
        if default and key not in self:
            return default[0]
        value = self._take(self._child(key))
        if key in self:
            del self[key]
        return value

    def popitem(self) -> tuple[str, Any]:
        last = self._handle.child(self._handle.size() - 1)
        if last is None:
            raise KeyError("popitem(): the object is empty")
        return last.key(), self.pop(last.key())

    def setdefault(self, key: str, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def rename(self, key: str, new_key: str) -> None:
        """Changes a key, which keeps its place and its comments."""
        self._child(key).rename(new_key)


class List(View, _core.Buffer, MutableSequence[Any]):
    """A list in a document. A packed array of a .vlkb file is a read-only buffer too."""

    def _child(self, index: SupportsIndex) -> Handle:
        number = operator.index(index)
        child = self._handle.child(number + len(self) if number < 0 else number)
        if child is None:
            raise IndexError("list index out of range")
        return child

    def _slice(self, part: slice) -> list[Handle]:
        return [self._child(index) for index in range(len(self))[part]]

    @overload
    def __getitem__(self, index: int) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> list[Any]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self._views.wrap(child) for child in self._slice(index)]
        return self._views.wrap(self._child(index))

    def __setitem__(self, index: int | slice, value: Any) -> None:
        if isinstance(index, slice):
            # As an update of the whole list, so that what stays keeps its comments.
            items: list[object] = list(children(self._handle))
            items[index] = value
            self._views.replace_elements(self, items)
        else:
            self._views.assign(self._child(index), value)

    def __delitem__(self, index: int | slice) -> None:
        if not isinstance(index, slice):
            self._child(index).remove()
        elif len(range(len(self))[index]) <= _FEW_REMOVALS:
            for child in self._slice(index):
                child.remove()
        else:
            kept = list(range(len(self)))
            del kept[index]
            self._handle.arrange(tuple(kept))

    def __len__(self) -> int:
        return self._handle.size()

    def __add__(self, other: Iterable[Any]) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Iterable[Any]) -> list[Any]:
        return [*other, *self]

    def __mul__(self, count: SupportsIndex) -> list[Any]:
        return list(self) * count

    __rmul__ = __mul__

    def __imul__(self, count: SupportsIndex) -> Self:
        if operator.index(count) < 1:
            self.clear()
        else:
            self.extend(children(self._handle) * (operator.index(count) - 1))
        return self

    def __lt__(self, other: "List | list[Any]") -> bool:
        return list(self) < _plain_list(other)

    def __le__(self, other: "List | list[Any]") -> bool:
        return list(self) <= _plain_list(other)

    def __gt__(self, other: "List | list[Any]") -> bool:
        return list(self) > _plain_list(other)

    def __ge__(self, other: "List | list[Any]") -> bool:
        return list(self) >= _plain_list(other)

    def insert(self, index: int, value: object) -> None:
        source = build(value)
        self._handle.insert(slice(index, None).indices(len(self))[0], source)

    def extend(self, values: Iterable[Any]) -> None:
        self._handle.extend(build(list(values)))

    def pop(self, index: int = -1) -> Any:
        return self._take(self._child(index))

    def reverse(self) -> None:
        """Each element takes its comments along."""
        self._handle.arrange(tuple(reversed(range(len(self)))))

    def sort(self, *, key: Callable[[Any], Any] | None = None, reverse: bool = False) -> None:
        """Each element takes its comments along."""
        elements = self.unwrap() if key is None else list(map(key, self))
        if len(elements) != len(self):
            raise ValueError("list modified during sort")
        order = sorted(range(len(elements)), key=elements.__getitem__, reverse=reverse)
        self._handle.arrange(tuple(order))


def _plain_list(other: List | list[Any]) -> list[Any]:
    return list(other) if isinstance(other, List) else other
