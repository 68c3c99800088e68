"""A simulated array with a design loaded."""

from __future__ import annotations

import array
import enum
import operator
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ._buffers import Buffer, suits
from ._native import Handle, UsageError, to_json
from ._options import Options
from .capture import Capture, read_capture
from .data import Comparison, Dump, ExpectedFiles, Origin, read_comparison, read_dump, read_origin
from .design_info import Argument
from .profile import Profile, read_profile
from .report import Report, Undecided, read_report

if TYPE_CHECKING:
    from .session import Session


class _State(enum.IntEnum):
    """`Device::State` of include/tileproof/Device.h."""

    READY = 0
    REFUSED = 1
    LACKS_KERNELS = 2
    STOPPED = 3


class Device:
    """`Session.load` makes one. It keeps its state from call to call, as the chip does."""

    def __init__(self, session: Session, options: Options,
                 expected: ExpectedFiles | None = None) -> None:
        self.session = session
        self._expected = expected or ExpectedFiles()
        self._handle = Handle(session._handle)
        self._handle.call("load", options=to_json(options))
        # The library keeps their addresses.
        self._bound: dict[int, Buffer] = {}
        # All that has been found since the design was loaded.
        self.report: Report
        self._find_arguments()

    def _find_arguments(self) -> None:
        self._dispatch({}, 0)
        names = self._handle.call("sequence")
        self._fits = names is not None
        self.arguments: tuple[Argument, ...] = next(
            (sequence.arguments for device in self.session.devices for sequence in device.sequences
             if [device.name, sequence.name] == names), ())

    def __call__(self, *arguments: Any, count: int = 1) -> Report:
        """As `dispatch`, but raises `DesignFault` or `Undecided` unless the results are right."""
        __tracebackhide__ = True
        with self._handle.lock:
            self.dispatch(*arguments, count=count)
            self._require_results()
            return self.report

    def dispatch(self, *arguments: Any, count: int = 1) -> Report:
        """Runs the sequence so often, on an array or an integer for each of its arguments.

        The arrays are used in place. They hold results only if the report is "ok".
        """
        __tracebackhide__ = True
        if not self._fits:
            return self.report
        if len(arguments) != len(self.arguments):
            raise TypeError(f"the sequence takes {len(self.arguments)} arguments "
                            f"({', '.join(each.type for each in self.arguments)}), "
                            f"but {len(arguments)} were given")
        if count < 1:
            raise ValueError("count must be at least 1")
        values: dict[int, Buffer | int] = {}
        for number, (given, declared) in enumerate(zip(arguments, self.arguments)):
            if declared.is_scalar:
                values[number] = operator.index(given)
            elif suits(given, declared.element_type):
                values[number] = Buffer(given, f"argument {number}")
            else:
                raise TypeError(f"argument {number} is {declared.type}, but the array's "
                                f"elements are {given.dtype}")
        return self._dispatch(values, count)

    def choose_sequence(self, name: str) -> None:
        """Has the next calls run another of the device's sequences, on the same array."""
        with self._handle.lock:
            self._handle.call("chooseSequence", name=name)
            self._find_arguments()

    def expect(self, name: int | str, expected: Any) -> None:
        """Compares an argument, a buffer or a fifo with an array or a file, from the next call on.

        None ends that. After the first call, this needs `history=True` or an earlier `expect`.
        """
        self._handle.call("expect", name=str(name),
                          file="" if expected is None else self._expected.path_of(name, expected))

    def finish(self) -> Report:
        """Ends all comparisons, which shows the fifos that have had too few objects."""
        self._handle.call("finish")
        return self._dispatch({}, 0)

    def origin(self, name: int | str, *index: int) -> Origin:
        """The way of one element. This needs `history=True` or an `expect`."""
        element = f"{name}={','.join(str(operator.index(each)) for each in index)}"
        return read_origin(self._handle.call("origin", element=element))

    @property
    def dumps(self) -> tuple[Dump, ...]:
        return tuple(map(read_dump, self._handle.call("results")["dumps"]))

    @property
    def comparisons(self) -> tuple[Comparison, ...]:
        """One for each expected array so far, as of the last call that it was compared in."""
        return tuple(map(read_comparison, self._handle.call("results")["comparisons"]))

    def profile(self) -> Profile:
        """Of all dispatches so far. The design must have been loaded with `timed=True`."""
        self._require_results()
        return read_profile(self._handle.call("profile"))

    def capture(self) -> Capture:
        """What the design's trace units would have sent. This needs `timed=True` too."""
        self._require_results()
        predicted = self._handle.call("capture", ofLastCall=False)
        if not predicted["words"]:
            return Capture((), tuple(predicted["warnings"]))
        decoded = read_capture(array.array("I", predicted["words"]), self.session)
        return Capture(decoded.units, (*predicted["warnings"], *decoded.warnings))

    def page(self) -> str:
        """The HTML of `run --report`."""
        return str(self._handle.call("page"))

    def _dispatch(self, values: Mapping[int, Buffer | int], count: int) -> Report:
        __tracebackhide__ = True
        with self._handle.lock:
            for number, value in values.items():
                if isinstance(value, Buffer):
                    self._handle.call("bind", value.memory, argument=number, scalar=None)
                    self._bound[number] = value
                else:
                    self._handle.call("bind", argument=number, scalar=value)
            answer = self._handle.call("dispatch", count=count)
            self._state = _State(answer["state"])
            if answer["report"]:
                self.report = read_report(answer["report"])
            if self._state == _State.LACKS_KERNELS:
                raise UsageError("".join(map(str, self.report.findings)).rstrip())
            if self.report:
                for buffer in self._bound.values():
                    buffer.require_no_lost_result()
            return self.report

    def _require_results(self) -> None:
        __tracebackhide__ = True
        self.report.require_ok()
        # A silenced finding may have kept the design from running.
        if self._state != _State.READY:
            raise Undecided(self.report)
