"""Gives the library the memory of arrays, without copying it."""

from __future__ import annotations

import ctypes
import re
from typing import Any


class Buffer:
    """The bytes of a NumPy array, or of anything with Python's buffer protocol.

    Read-only memory is copied, as a design may write to any argument.
    """

    def __init__(self, owner: Any, name: str) -> None:
        is_array = hasattr(owner, "__array_interface__") and hasattr(owner, "flags")
        if not (owner.flags.c_contiguous if is_array else _view(owner, name).c_contiguous):
            raise ValueError(f"{name} is not contiguous in row-major order; "
                             "numpy.ascontiguousarray gives a copy that is")
        # The types of ml_dtypes have no format in the buffer protocol.
        view = _view(owner.reshape(-1).view("uint8") if is_array else owner, name)
        self.bytes = view.cast("B") if view.nbytes else memoryview(bytearray())
        self._original = self.bytes if self.bytes.readonly else None
        if self._original is not None:
            self.bytes = memoryview(bytearray(self._original))
        self._name = name
        self._pinned = (ctypes.c_char * self.bytes.nbytes).from_buffer(self.bytes)
        self.memory = (ctypes.addressof(self._pinned), self.bytes.nbytes)

    def require_no_lost_result(self) -> None:
        if self._original is not None and self._original != self.bytes:
            raise ValueError(f"the design writes to {self._name}, which is read-only")


def _view(owner: Any, name: str) -> memoryview:
    try:
        return memoryview(owner)
    except TypeError:
        raise TypeError(f"{name} must be an array, not {type(owner).__name__}") from None


def suits(array: Any, element_type: str) -> bool:
    """By the rule of `run --in`: bytes suit anything, and any integer one of its width."""
    dtype = getattr(array, "dtype", None)
    wanted = re.fullmatch(r"([su]?i|b?f)(8|16|32|64)", element_type)
    if dtype is None or wanted is None or dtype.name == "uint8":
        return True
    if not dtype.isnative or dtype.itemsize * 8 != int(wanted[2]):
        return False
    if wanted[1] == "bf":
        return dtype.name in ("bfloat16", "uint16", "void16")
    return bool(dtype.name.startswith("float") if wanted[1] == "f" else dtype.kind in "iub")
