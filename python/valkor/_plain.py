"""load, loads, dump and dumps: files as plain Python data."""

import codecs
import io
import json
import locale
import os
from collections.abc import Callable
from contextlib import suppress
from itertools import starmap
from typing import IO, Any, Literal, TypedDict, Unpack, overload

from valkor import _core
from valkor._errors import Error, Finding
from valkor._respell import as_ascii, with_indent
from valkor._views import Backed

Source = str | bytes | bytearray | memoryview
Hook = Callable[[Any], Any] | None
Style = Literal["standard", "varkor"] | None

_STYLES = {None: 0, "standard": 1, "varkor": 2}
_MOST_INDENT = 16
# In the order that the extension takes them.
_HOOKS = ("object_hook", "object_pairs_hook", "parse_float", "parse_int", "parse_constant")


class LoadOptions(TypedDict, total=False):
    quoted_numbers: bool
    cls: type[json.JSONDecoder] | None
    strict: bool
    object_hook: Hook
    object_pairs_hook: Hook
    parse_float: Hook
    parse_int: Hook
    parse_constant: Hook


class DumpOptions(TypedDict, total=False):
    skipkeys: bool
    ensure_ascii: bool
    check_circular: bool
    allow_nan: bool
    cls: type[json.JSONEncoder] | None
    indent: int | str | None
    separators: tuple[str, str] | None
    default: Hook
    sort_keys: bool
    pack: bool
    width: int | None
    style: Style


def parse(source: Source, name: str = "", is_patch: bool = False) -> _core.Handle:
    """Reads a document. An error has its hint, however many brackets its message holds."""
    try:
        return _core.parse(source, os.fsencode(name), is_patch)
    except Error as error:
        error.file = name
        if error.line:
            error.doc = source if isinstance(source, str) else str(source, "utf-8", "replace")
        for finding in starmap(Finding, _core.check(source) if error.line else ()):
            if str(error).endswith(finding.message.partition("error: ")[2] or "\n"):
                error.reason, error.hint = finding.reason, finding.hint
                break
        raise


def _refuse_overrides(cls: type, base: type, *methods: str) -> None:
    for method in methods:
        if getattr(cls, method) is not getattr(base, method):
            raise TypeError(f"{cls.__name__}.{method} works on JSON text, and cannot be used here")


def loads(
    s: Source,
    *,
    name: str = "",
    quoted_numbers: bool = False,
    cls: type[json.JSONDecoder] | None = None,
    strict: bool = True,  # text never holds a control character
    **hooks: Any,
) -> Any:
    """What the extension's `loads` calls, when it has an option or an error."""
    if unknown := hooks.keys() - _HOOKS:
        raise TypeError(f"loads() got an unexpected keyword argument {min(unknown)!r}")
    if cls is not None:
        _refuse_overrides(cls, json.JSONDecoder, "decode", "raw_decode")
        hooks = vars(cls(**{option: hook for option, hook in hooks.items() if hook is not None}))
    try:
        return _core.load_with_hooks(s, quoted_numbers, *map(hooks.get, _HOOKS))
    except Error as error:
        failure = error
    parse(s, name)  # fails with the name and the hint, unless it was a hook that failed
    raise failure


def _name_of(file: object) -> str:
    name = getattr(file, "name", "")
    return os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) else ""


def _is_named_binary(file: object) -> bool:
    return _name_of(file).lower().endswith(".vlkb")


def _has_legacy_default_encoding(file: io.TextIOWrapper) -> bool:
    """Whether open() chose an encoding for it, as on Windows, that no Valkor file has."""
    return codecs.lookup(file.encoding).name == codecs.lookup(locale.getencoding()).name != "utf-8"


def load(fp: IO[str] | IO[bytes], **options: Unpack[LoadOptions]) -> Any:
    """Reads an open file, as `loads` does."""
    if isinstance(fp, io.TextIOWrapper) and _is_named_binary(fp):
        fp = fp.buffer
    elif isinstance(fp, io.TextIOWrapper) and _has_legacy_default_encoding(fp):
        with suppress(io.UnsupportedOperation):  # the caller has read some of it
            fp.reconfigure(encoding="utf-8")
    return loads(fp.read(), name=_name_of(fp), **options)


@overload
def dumps(
    obj: object, *, binary: Literal[False] = False, **options: Unpack[DumpOptions]
) -> str: ...
@overload
def dumps(obj: object, *, binary: Literal[True], **options: Unpack[DumpOptions]) -> bytes: ...
def dumps(obj: object, *, binary: bool = False, **options: Unpack[DumpOptions]) -> str | bytes:
    """Returns a formatted file's text or, with `binary`, the bytes of a .vlkb file.

    `pack`, `width` and `style` are vlkfmt's options, and the others those of `json.dumps`.
    """
    return _write(obj, binary, **options)


def _write(
    obj: object,
    binary: bool,
    *,
    skipkeys: bool = False,
    ensure_ascii: bool = False,
    check_circular: bool = True,  # a cycle is always found
    allow_nan: bool = True,
    cls: type[json.JSONEncoder] | None = None,
    indent: int | str | None = None,
    separators: tuple[str, str] | None = None,  # the language fixes them
    default: Hook = None,
    sort_keys: bool = False,
    pack: bool = False,
    width: int | None = None,
    style: Style = None,
) -> str | bytes:
    def substitute(value: object) -> object:
        if isinstance(value, Backed):
            return value.unwrap()
        if default is None:
            raise TypeError(f"Object of type {type(value).__name__} cannot be written as Valkor")
        return default(value)

    if style not in _STYLES:
        raise ValueError(f"style is 'standard' or 'varkor', not {style!r}")
    if width is not None and width < 0:
        raise ValueError(f"width is a column, not {width}")
    if cls is not None:
        _refuse_overrides(cls, json.JSONEncoder, "encode", "iterencode")
        encoder = cls(skipkeys=skipkeys, allow_nan=allow_nan, sort_keys=sort_keys, default=default)
        skipkeys, allow_nan, sort_keys = encoder.skipkeys, encoder.allow_nan, encoder.sort_keys
        default = encoder.default
    margin = indent if isinstance(indent, str) else " " * (2 if indent is None else indent)
    if margin.strip(" \t"):
        raise ValueError(f"indent can hold only spaces and tabs, not {indent!r}")
    spaces = min(max(len(margin.expandtabs(4)), 1), _MOST_INDENT)

    root = _core.build(obj, substitute, skipkeys, sort_keys, allow_nan)
    written: str | bytes = root.write(
        binary=binary, style=_STYLES[style], indent=spaces, width=width or 0, pack=pack
    )
    if isinstance(written, bytes):
        return written
    if ensure_ascii and style == "varkor" and not written.isascii():
        raise ValueError("the Varkor style has no escapes, so ensure_ascii cannot be met")
    if margin != " " * spaces:
        written = with_indent(written, margin, spaces)
    return as_ascii(written) if ensure_ascii else written


def dump(
    obj: object, fp: IO[Any], *, binary: bool | None = None, **options: Unpack[DumpOptions]
) -> None:
    """Writes to an open file, in the binary form if `binary` or its name's .vlkb says so."""
    if binary is None:
        binary = _is_named_binary(fp)
    if isinstance(fp, io.TextIOWrapper) and (binary or _has_legacy_default_encoding(fp)):
        fp.flush()
        fp = fp.buffer
    elif isinstance(fp, io.TextIOWrapper) and "utf-8" not in codecs.lookup(fp.encoding).name:
        # ASCII is all that such an encoding shares with UTF-8.
        options.setdefault("ensure_ascii", True)
    written = _write(obj, binary, **options)
    fp.write(written.encode() if isinstance(written, str) and _takes_bytes(fp) else written)


def _takes_bytes(file: object) -> bool:
    # These take text, but show the mode of the binary file beneath them.
    if isinstance(file, codecs.StreamWriter | codecs.StreamReaderWriter):
        return False
    mode = str(getattr(file, "mode", ""))
    return isinstance(file, io.RawIOBase | io.BufferedIOBase) or "b" in mode
