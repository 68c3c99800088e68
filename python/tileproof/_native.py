"""Loads libtileproof, and calls the functions of lib/Driver/Python/CApi.h."""

from __future__ import annotations

import ctypes
import functools
import json
import operator
import os
import sys
import threading
import weakref
from pathlib import Path
from typing import Any


class UsageError(RuntimeError):
    """Wrong options, a file that cannot be read, or a kernel that does not compile."""


def prefix() -> Path:
    """The folder with `bin` and `lib`. In a wheel, that is the package itself."""
    package = Path(os.path.abspath(__file__)).parent
    return package if (package / "lib").is_dir() else package.parent.parent.parent.parent


@functools.cache
def _library() -> ctypes.CDLL:
    try:
        # CDLL releases the interpreter's lock for each call.
        library = ctypes.CDLL(str(prefix() / "lib" / "libtileproof.so.0"))
    except OSError as error:
        raise UsageError(f"{error}; build or install tileproof again") from None
    pointer, text = ctypes.c_void_p, ctypes.c_char_p
    library.tileproofCreate.argtypes = library.tileproofDestroy.argtypes = [pointer]
    library.tileproofCreate.restype = pointer
    library.tileproofDestroy.restype = None
    library.tileproofCall.argtypes = [pointer, text, text, pointer, ctypes.c_size_t]
    library.tileproofCall.restype = text
    return library


def to_json(value: object) -> str:
    """Also takes paths, and NumPy's integers."""
    def plain(other: Any) -> object:
        return os.fspath(other) if isinstance(other, os.PathLike) else operator.index(other)

    return json.dumps(value, default=plain)


class Handle:
    """An object of the library. Those of one Session take turns."""

    def __init__(self, parent: Handle | None = None) -> None:
        self.lock: threading.RLock = parent.lock if parent else threading.RLock()
        with self.lock:
            self._pointer: int = _library().tileproofCreate(parent._pointer if parent else None)
        # At exit, another thread may still be in a call.
        weakref.finalize(self, _destroy, self._pointer, self.lock).atexit = False

    def call(self, method: str, data: bytes | tuple[int, int] = b"", /, **arguments: object) -> Any:
        """`data` is bytes, or the address and the size of memory that the caller keeps alive."""
        address, size = (data, len(data)) if isinstance(data, bytes) else data
        with self.lock:
            answer = json.loads(_library().tileproofCall(
                self._pointer, method.encode(), to_json(arguments).encode(), address, size))
        if answer["log"]:
            sys.stderr.write(answer["log"])
        if "error" in answer:
            raise UsageError(answer["error"])
        return answer["value"]


def _destroy(pointer: int, lock: threading.RLock) -> None:
    with lock:
        _library().tileproofDestroy(pointer)


def version() -> str:
    """The release, as MAJOR.MINOR.PATCH."""
    return str(Handle().call("release")["version"])


def save(path: str | os.PathLike[str], contents: bytes) -> None:
    """Writes a file whole, or not at all."""
    Handle().call("save", contents, path=path)
