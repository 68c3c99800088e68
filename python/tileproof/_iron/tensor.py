"""Takes the place of IRON's tensor for XRT."""

from __future__ import annotations

import os
import sys
from typing import Any

import numpy

from . import results
from .places import is_users
from .seams import require


class _SyncedCopy:
    """What an allocation held when it was last synced. A sync in either direction counts."""

    def __init__(self, array: Any) -> None:
        self._bytes = array.reshape(-1).view(numpy.uint8)
        self._copy = self._bytes.copy()
        # The extents of the tensors that a call has changed since their last sync.
        self.results: set[tuple[int, int]] = set()
        self._renew_allowance()

    def _renew_allowance(self) -> None:
        # IRON syncs a whole tensor for each element that a script reads. Past this many bytes
        # between two calls, the copy is given up until the next call.
        self._allowance = 16 * self._bytes.size + 2**26

    def extent(self, view: Any) -> tuple[int, int]:
        return view.ctypes.data - self._bytes.ctypes.data, view.nbytes

    def take_results(self, offset: int, size: int) -> bool:
        """Forgets those that meet these bytes, and tells whether there were any."""
        met = {(start, length) for start, length in self.results
               if start < offset + size and offset < start + length}
        self.results -= met
        return bool(met)

    def sync(self, offset: int, size: int) -> None:
        if self.results:
            self.take_results(offset, size)
        self._allowance -= size
        if self._allowance >= 0:
            self._copy[offset:offset + size] = self._bytes[offset:offset + size]

    def changes(self, offset: int, size: int) -> Any:
        if self._allowance < 0:
            results.say("note: a tensor has been synced very often, as when a script reads it "
                        "element by element, so its next call is not checked for unsynced writes")
            return None
        changed = self._copy[offset:offset + size] != self._bytes[offset:offset + size]
        return changed if changed.any() else None

    def begin_call(self, offset: int, size: int) -> None:
        if self._allowance < 0:
            offset, size = 0, self._bytes.size
        self._renew_allowance()
        self._copy[offset:offset + size] = self._bytes[offset:offset + size]

    def end_call(self, offset: int, size: int) -> None:
        if self.changes(offset, size) is not None:
            self.results.add((offset, size))
            self._copy[offset:offset + size] = self._bytes[offset:offset + size]


class Tensor(require("aie.utils.hostruntime.tensor_class", "CPUOnlyTensor")):  # type: ignore[misc]
    """The host and the simulated array share its memory, and a copy shows what is not synced."""

    DEVICES = ["cpu", "npu"]
    DEFAULT_DEVICE = "npu"

    def __init__(self, shape_or_data: Any, dtype: Any = numpy.uint32, device: str = "npu",
                 **for_xrt: object) -> None:
        if hasattr(shape_or_data, "shape"):
            # As XRT's does, this refuses a cast that would lose the data.
            super().__init__(tuple(shape_or_data.shape), dtype=dtype, device=device)
            numpy.copyto(self.data, shape_or_data)
        else:
            super().__init__(shape_or_data, dtype=dtype, device=device)
        self._synced = _SyncedCopy(self.data)
        # August's IRON mostly syncs through this object, which a tensor shares with its views.
        if storage := getattr(self, "storage", None):
            storage.sync_to_device = storage.sync_from_device = self._synced.sync

    @property
    def data(self) -> Any:
        array = super().data
        synced = self.__dict__.get("_synced")
        if (synced and synced.results and is_users(caller := sys._getframe(1))
                and synced.take_results(*synced.extent(array))):
            results.say(f"note: {os.path.basename(caller.f_code.co_filename)}:{caller.f_lineno} "
                        "takes the .data of a result with no sync, so on an NPU it may read the "
                        "old contents; use .numpy()")
        return array

    def _subview(self, *arguments: Any) -> Any:
        view = super()._subview(*arguments)
        view._synced = self._synced
        return view

    def _sync_to_device(self) -> None:
        self._synced.sync(*self._synced.extent(self.data))

    _sync_from_device = _sync_to_device

    def unsynced_bytes(self) -> Any:
        """A bool for each byte, true if the script has changed it since a sync; None if none is."""
        return self._synced.changes(*self._synced.extent(self.data))

    def begin_call(self) -> None:
        self._synced.begin_call(*self._synced.extent(self.data))

    def end_call(self) -> None:
        """What the array has written is no write of the script's."""
        self._synced.end_call(*self._synced.extent(self.data))
