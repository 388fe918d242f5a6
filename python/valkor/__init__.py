"""Read, edit and write Valkor files.

`load`, `loads`, `dump` and `dumps` work as those of `json` do. A `Document` edits a file in place,
and keeps its comments and layout.
"""

from valkor._core import VERSION as __version__
from valkor._core import loads
from valkor._document import Change, Document, Patch, Schema
from valkor._errors import ChangedError, Error, FileError, Finding
from valkor._plain import dump, dumps, load
from valkor._views import List, Object

__all__ = [
    "Change",
    "ChangedError",
    "Document",
    "Error",
    "FileError",
    "Finding",
    "List",
    "Object",
    "Patch",
    "Schema",
    "__version__",
    "dump",
    "dumps",
    "load",
    "loads",
]

# Tracebacks and pickles then name the package, and not a private module.
for _public in (Change, ChangedError, Document, Error, FileError, Finding, Patch, Schema):
    _public.__module__ = __name__
List.__module__ = Object.__module__ = __name__
