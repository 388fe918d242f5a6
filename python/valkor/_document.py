"""Document, which edits a file in place, and the patches and schemas that apply to one."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from valkor import _core
from valkor._core import Handle
from valkor._errors import Error, FileError, Finding, from_finding
from valkor._plain import Source, parse
from valkor._views import Backed, View, Views, build

FilePath = str | bytes | os.PathLike[str] | os.PathLike[bytes]

_NOTHING = object()


@dataclass(frozen=True)
class Change:
    """One difference. `before` and `after` are plain data, and None on a side that lacks it."""

    kind: str  # "added", "removed", "replaced", "moved" or "comment"
    path: str
    before: Any
    after: Any


def _key_tuple(id_keys: Iterable[str]) -> tuple[str, ...]:
    return (id_keys,) if isinstance(id_keys, str) else tuple(id_keys)


class Document(Backed):
    """A file to edit in place. Indexing it, and any method that it lacks, go to its root."""

    _is_patch = False

    def __init__(self, data: object = _NOTHING) -> None:
        """A new document, which holds `data` or else `{}`."""
        super().__init__(build({} if data is _NOTHING else data), Views(False))
        self.file: str | None = None
        # It stays binary when it is saved, whatever it is called.
        self._binary_file: str | None = None

    @classmethod
    def _around(cls, root: Handle, quoted_numbers: bool = False) -> Self:
        document = cls()
        document._handle, document._views = root, Views(quoted_numbers)
        return document

    @classmethod
    def read(cls, path: FilePath, *, quoted_numbers: bool = False) -> Self:
        """Reads a text or .vlkb file. With `quoted_numbers`, Varkor's '20' is a number."""
        name = os.fsdecode(path)
        try:
            root = _core.read(os.fsencode(name), cls._is_patch)
        except Error as error:
            error.file = name
            # Reading it again gives the error that open() would, or one with an exact hint.
            if isinstance(error, FileError) or error.line:
                try:
                    with open(name, "rb") as file:
                        parse(file.read(), name, cls._is_patch)
                except (Error, OSError) as clearer:
                    raise clearer from None
            raise
        document = cls._around(root, quoted_numbers)
        document.file = os.path.abspath(name)
        document._binary_file = document.file if root.was_binary() else None
        return document

    @classmethod
    def parse(cls, source: Source, *, name: str = "", quoted_numbers: bool = False) -> Self:
        """Reads text, or the bytes of a .vlkb file. `name` is the file's name in errors."""
        return cls._around(parse(source, name, cls._is_patch), quoted_numbers)

    def save(self, path: FilePath | None = None, *, overwrite: bool = False) -> None:
        """Replaces the file atomically, changing only what was edited.

        Unless `overwrite` is set, it raises ChangedError if someone else has saved that file since.
        """
        name = self.file if path is None else os.path.abspath(os.fsdecode(path))
        if name is None:
            raise ValueError("the document was not read from a file, so save() needs a path")
        if self.file and os.path.realpath(name) == os.path.realpath(self.file):
            name = self.file
        self._handle.write(
            os.fsencode(name),
            binary=name == self._binary_file,
            refuse_changed=name == self.file and not overwrite,
            is_patch=self._is_patch,
        )
        self.file = self.file or name

    def dumps(self) -> str:
        """The text that a save would write."""
        text: str = self._handle.write(is_patch=self._is_patch)
        return text

    def to_binary(self) -> bytes:
        """The bytes of a .vlkb file."""
        data: bytes = self._handle.write(binary=True, is_patch=self._is_patch)
        return data

    @property
    def root(self) -> Any:
        """An Object, a List, or a single value."""
        return self._views.wrap(self._handle)

    @root.setter
    def root(self, value: object) -> None:
        self._views.assign(self._handle, value)

    def update(
        self, data: object, *, keep_missing: bool = False, id_keys: Iterable[str] = ()
    ) -> None:
        """Makes the document equal to `data` with the fewest edits.

        Unlike dict.update it removes the keys that `data` lacks, unless `keep_missing` is set.
        """
        self._handle.update(build(data), _key_tuple(id_keys), keep_missing)

    def validate(
        self,
        schema: "Schema | FilePath | Document | Mapping[str, Any]",
        *,
        max_findings: int = 100,
    ) -> list[Finding]:
        """The errors and warnings against a schema, in reading order."""
        if isinstance(schema, Document | Mapping):
            schema = Schema(schema)
        elif not isinstance(schema, Schema):
            schema = Schema.read(schema)
        return [Finding(*f) for f in self._handle.validate(schema._compiled, max_findings)]

    def _counterpart(self, other: object, id_keys: tuple[str, ...]) -> Handle:
        """Plain data has no spellings, so it takes this document's: 1.5 is no change from 1.50."""
        if isinstance(other, Backed):
            return other._handle
        updated = self._handle.clone()
        updated.update(build(other), id_keys, False)
        return updated

    def diff(
        self, other: object, *, exact: bool = False, id_keys: Iterable[str] = ()
    ) -> list[Change]:
        """The changes to another document or to data. With `exact`, comments and quotes count."""
        keys = _key_tuple(id_keys)
        # The library's plain comparison ignores quotes, but in data "1" is not 1.
        with_quotes = exact or not isinstance(other, Backed)
        changes = []
        for kind, *sides in self._handle.diff(self._counterpart(other, keys), keys, with_quotes):
            if kind == "comment" and not exact:
                continue
            path = [side for side in sides if side][-1].path()
            before, after = (side and side.data(self._views.quoted_numbers) for side in sides)
            changes.append(Change(kind, path, before, after))
        return changes

    def make_patch(self, other: object, *, id_keys: Iterable[str] = ()) -> "Patch":
        """The patch that makes this document equal to another, or to data."""
        keys = _key_tuple(id_keys)
        return Patch._around(self._handle.make_patch(self._counterpart(other, keys), keys))

    def apply_patch(self, patch: object) -> None:
        """Applies a patch, given as a document or as data, whole or not at all."""
        self._handle.apply_patch(
            patch._handle if isinstance(patch, Document) and patch is not self else build(patch)
        )

    def __getitem__(self, key: Any) -> Any:
        return self._container()[key]

    def __setitem__(self, key: Any, value: object) -> None:
        self._container()[key] = value

    def __delitem__(self, key: Any) -> None:
        del self._container()[key]

    def __contains__(self, item: object) -> bool:
        return item in self._container()

    def __iter__(self) -> Iterator[Any]:
        return iter(self._container())

    def __reversed__(self) -> Iterator[Any]:
        return reversed(self._container())

    def __iadd__(self, values: Iterable[Any]) -> Self:
        self.root += values
        return self

    def __ior__(self, pairs: Mapping[str, Any]) -> Self:
        self.root |= pairs
        return self

    def __len__(self) -> int:
        return len(self._container())

    def __bool__(self) -> bool:
        return bool(self.root)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not isinstance(self.root, View):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self.root, name)

    def _container(self) -> Any:
        root = self.root
        if not isinstance(root, View):
            raise TypeError("the document holds a single value, which is its `root`")
        return root

    def copy(self) -> Self:
        """A document with the same text, and no file."""
        return self.parse(self.dumps(), quoted_numbers=self._views.quoted_numbers)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (type(self), self.dumps(), self._views.quoted_numbers)

    def __str__(self) -> str:
        return self.dumps()

    def __repr__(self) -> str:
        return f"<valkor.{type(self).__name__} {self.file or 'in memory'}>"


def _restore(document_class: type[Document], text: str, quoted_numbers: bool) -> Document:
    return document_class.parse(text, quoted_numbers=quoted_numbers)


class Patch(Document):
    """A document of steps that change another. It may nest a little deeper than others."""

    _is_patch = True


class Schema:
    """A compiled schema. A mistake in it raises Error."""

    def __init__(self, source: Document | Mapping[str, Any]) -> None:
        root = source._handle if isinstance(source, Document) else build(source)
        self._compiled, found = _core.compile_schema(root)
        if self._compiled is None:
            errors = [Finding(*f) for f in found if f[0] == "error"]
            raise from_finding(errors[0]) if errors else MemoryError()

    @classmethod
    def read(cls, path: FilePath) -> Self:
        return cls(Document.read(path))
