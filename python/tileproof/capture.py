"""Reads a trace capture into NumPy arrays."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ._buffers import Buffer
from ._native import Handle

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    from .session import Design, Session


@dataclass(frozen=True, eq=False)
class TraceUnit:
    """What one trace unit sent. A span is a run of cycles in which a slot's event is asserted."""

    column: int
    row: int
    # "core", "mem", "shim" or "memtile".
    kind: str
    # Only "event-time" has spans.
    mode: str
    # The name of each of the eight slots.
    events: tuple[str, ...]
    # An element for each span, by start. A span ends before the cycle `end`.
    slot: NDArray[numpy.int64] = field(repr=False)
    start: NDArray[numpy.int64] = field(repr=False)
    end: NDArray[numpy.int64] = field(repr=False)

    def spans(self, event: str) -> tuple[NDArray[numpy.int64], NDArray[numpy.int64]]:
        """The starts and ends of one event, such as "LOCK_STALL"."""
        for slot, name in enumerate(self.events):
            if event in (name, name.partition(" (")[0]):
                return self.start[self.slot == slot], self.end[self.slot == slot]
        raise KeyError(f"no slot holds {event}; they hold {', '.join(self.events)}")


@dataclass(frozen=True)
class Capture:
    units: tuple[TraceUnit, ...]
    # Sentences on overruns, damage and what is left out.
    warnings: tuple[str, ...]


def read_capture(capture: Any, design: Session | Design | None = None, *,
                 column_shift: int | None = None, run: int = 1) -> Capture:
    """`capture` is a file that `tileproof trace` reads, or the trace buffer itself.

    With the design, the slots have their events' names.
    """
    import numpy

    from .session import Session

    if design is not None and not isinstance(design, Session):
        design = Session(design)
    handle = Handle(design._handle if design else None)
    if isinstance(capture, (str, os.PathLike)):
        decoded = handle.call("decode", path=capture, columnShift=column_shift, run=run)
    else:
        words = Buffer(capture, "the capture")
        if getattr(capture, "itemsize", 1) not in (1, 4):
            raise TypeError("a capture is an array of 32-bit words, or of bytes")
        decoded = handle.call("decode", words.bytes.tobytes(), path="", columnShift=column_shift,
                              run=run)
    units = []
    for number, unit in enumerate(decoded["units"]):
        rows = numpy.empty((unit["spans"], 3), numpy.int64)
        handle.call("spans", (rows.ctypes.data, rows.nbytes), unit=number)
        units.append(TraceUnit(unit["column"], unit["row"], unit["kind"], unit["mode"],
                               tuple(unit["slots"]), rows[:, 0], rows[:, 1], rows[:, 2]))
    return Capture(tuple(units), tuple(decoded["warnings"]))
