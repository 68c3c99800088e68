"""A design that IRON has compiled, and the Device that its calls run on."""

from __future__ import annotations

import array
import atexit
import contextlib
import copy
import dataclasses
import functools
import os
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._buffers import Buffer
from .._native import UsageError, save
from ..device import Device
from ..profile import Profile
from ..report import Report, ReportError
from ..session import Session
from . import results, saving
from .artifacts import CompiledDesign
from .settings import Settings

_NPUS = ("npu1", "npu2")
# As many contexts as IRON keeps on an NPU.
_MOST_LIVE = 32
# Whether this process only tries one set of a sweep's values.
_is_trial = False


def _as_trial(settings: Settings) -> Settings:
    """A trial leaves no file and no exit status behind."""
    options = copy.deepcopy(settings.options)
    options.update(page="", trace="", printsProfile=False, printsStatus=False)
    # The threads of the process that this is a fork of are gone.
    options["threads"] = 1
    options["load"]["keepsTimeline"] = False
    return dataclasses.replace(settings, options=options, sarif="", saved_call="",
                               scratch=tempfile.mkdtemp(dir=settings.scratch))


@contextlib.contextmanager
def _interruptible() -> Iterator[None]:
    """Python would see Ctrl-C only after the dispatch."""
    replaces = (threading.current_thread() is threading.main_thread()
                and signal.getsignal(signal.SIGINT) is signal.default_int_handler)
    if replaces:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        if replaces:
            signal.signal(signal.SIGINT, signal.default_int_handler)


class Simulation:
    def __init__(self, settings: Settings, design: CompiledDesign, entry: str = "") -> None:
        """`entry` is empty, or a full ELF's DEVICE:SEQUENCE."""
        self.settings = settings = _as_trial(settings) if _is_trial else settings
        self.design = design
        self.entry = entry
        self._options = copy.deepcopy(settings.options)
        choice = self._options["session"]
        choice.update({key: choice[key] or value for key, value in design.choices.items()})
        if entry:
            choice["device"], _, choice["sequence"] = entry.partition(":")
        self._name_kernels_as_the_design_does(choice["profile"])
        self.session = Session._with_options(design.text, "aie.mlir", self._options)
        self.session._handle.call("program", program=design.program)
        self._lock = threading.RLock()
        self._device: Device | None = None
        self._calls = 0
        self._microseconds = 0.0
        # The findings of a check, until a run tells them better.
        self._untold: Report | None = None
        self._told: Report | None = None

    def _name_kernels_as_the_design_does(self, profile: dict[str, Any]) -> None:
        """One script may have many designs, and IRON's library renames its kernels."""
        named = {name: cycles for name, cycles in profile["kernelCycles"].items()
                 if f'"{name}"' in self.design.text or f"@{name}(" in self.design.text}
        for kernel in self.design.kernels.values():
            for flag in kernel.flags:
                option, *names = flag.split("=")
                if option == "--redefine-sym" and names[0] in profile["kernelCycles"]:
                    named[names[1]] = profile["kernelCycles"][names[0]]
        profile["kernelCycles"] = named

    @functools.cached_property
    def traces(self) -> dict[str, Any]:
        return dict(self.session._handle.call("traces"))

    def check(self) -> None:
        """Raises `DesignFault` for an error. What is undecided is left to the run."""
        with _interruptible():
            report = self.session.check()
        self._untold = report
        load = self._options["load"]
        # Whoever asks for the data inside wants it most of a design that hangs.
        if not self.settings.hardware and (load["dumps"] or load["dumpFolder"] or load["origins"]):
            return
        if report.verdict == "faulty" or self.settings.hardware:
            self._tell(report)
        if report.verdict == "faulty":
            self._fail(results.FAULTY, {})
            report.require_ok()

    def call(self, arrays: Sequence[Any], unsynced: Sequence[Any]) -> float:
        """Runs the sequence once, and gives the predicted microseconds.

        `unsynced` has, for each array, what `Tensor.unsynced_bytes` gives.
        """
        buffers = [Buffer(each, f"argument {number}") for number, each in enumerate(arrays)]
        with self._lock, _interruptible():
            device = self._device = self._device or self._load()
            # What the host does not pass has no bytes, so a transfer of it is a finding.
            passed = iter(buffers)
            values = {number: next(passed, Buffer(bytearray(), ""))
                      for number, each in enumerate(device.arguments) if not each.is_scalar}
            inputs = {number: each.bytes.tobytes() for number, each in values.items()
                      if self.settings.saved_call}
            for number, changed in zip(values, unsynced):
                if changed is not None:
                    marks = Buffer(changed, "")
                    device._handle.call("unsynced", marks.memory, argument=number)
            self._calls += 1
            self._tell(device._dispatch(values, 1))
            try:
                device._require_results()
            except ReportError as error:
                faulty = error.report.verdict == "faulty"
                self._fail(results.FAULTY if faulty else results.UNDECIDED, inputs)
                # The driver resets an array that has hung.
                self._device = None
                raise
            if self.settings.saved_call:
                self._save(False, inputs)
            _finished[:] = [self]
            if self.traces["units"]:
                self._deliver_trace(device, buffers)
            before = self._microseconds
            self._microseconds, overhead = device._handle.call("microseconds")
            return float(self._microseconds - before + overhead)

    def _load(self) -> Device:
        for each in self.session.devices:
            if not each.target.startswith(self.settings.npu):
                other = each.target[:4]
                raise UsageError(f"the design is for {each.target}, but the NPU is "
                                 f"{self.settings.npu}"
                                 + (f"; give --npu={other}" if other in _NPUS else ""))
        load = self._options["load"]
        load["kernels"] = self.design.kernel_options(self.settings)
        load["isTimed"] = True
        load["keepsTimeline"] = bool(load["keepsTimeline"] or self.traces["units"])
        self._calls, self._microseconds = 0, 0.0
        self._untold = None
        return Device(self.session, self._options)

    def _tell(self, report: Report) -> None:
        self._untold = None
        if report is not self._told:
            self._told = report
            results.tell(self.settings, self.design.digest(), report)

    def _deliver_trace(self, device: Device, buffers: Sequence[Buffer]) -> None:
        capture = device._handle.call("capture", ofLastCall=True)
        number, offset = capture["buffer"] or (len(buffers), 0)
        if number >= len(buffers):
            return
        results.say("note: the trace is predicted by the timing model, not measured")
        for warning in capture["warnings"]:
            results.say(f"warning: {warning}")
        room = buffers[number].bytes[offset:]
        words = array.array("I", capture["words"]).tobytes()[:len(room)]
        room[:len(words)] = words

    def _save(self, failed: bool, inputs: dict[int, bytes]) -> None:
        folder = results.saved_call_folder(self.settings, failed)
        if failed and folder.exists():
            return
        options = copy.deepcopy(self._options)
        options["load"]["kernels"] = self.design.kernel_options(self.settings)
        if failed and self._calls > 1:
            options["session"]["dispatches"] = self._calls
        files = self._device._handle.call("kernelFiles") if self._device else []
        saving.save_call(folder, self.design, options, files, inputs, self._calls)

    def _fail(self, status: int, inputs: dict[int, bytes]) -> None:
        if not _has_failed(self.settings):
            self.write_page()
        results.note_status(self.settings, status)
        if self.settings.saved_call:
            self._save(True, inputs)

    def write_page(self) -> None:
        if path := self._options["page"]:
            save(path, (self._device or self.session).page().encode())

    def write_trace(self) -> None:
        if self._device and self._options["trace"]:
            self._device._handle.call("saveCapture", path=self._options["trace"])

    def close(self) -> None:
        """Says what no call has said, and prints the profile if that is wanted."""
        if self._device and self._options["load"]["expected"]:
            self._untold = self._device.finish()
        if (untold := self._untold) is not None:
            self._tell(untold)
            if untold.verdict == "faulty":
                results.note_status(self.settings, results.FAULTY)
        if self._options["printsProfile"] and self._told:
            print(self._device.profile() if self._device else self.session.profile() or "", end="")


# By the path of the xclbin, the least recently used first.
_live: dict[str, Simulation] = {}
# The one that was compiled or called last.
_finished: list[Simulation] = []
_registry = threading.RLock()


def _has_failed(settings: Settings) -> bool:
    return any(results.has_status(settings, each) for each in (results.FAULTY, results.UNDECIDED))


def _keep(image: Any, simulation: Simulation) -> Simulation:
    with _registry:
        path = os.path.realpath(image)
        if (old := _live.pop(path, simulation)) is not simulation:
            old.close()
        _live[path] = simulation
        if len(_live) > _MOST_LIVE:
            _live.pop(next(iter(_live))).close()
    return simulation


def compiled(settings: Settings, design: CompiledDesign, image: Any, entry: str = "") -> Simulation:
    """Checks a design, which gets a new array."""
    simulation = Simulation(settings, design, entry)
    simulation.check()
    _finished[:] = [simulation]
    return _keep(image, simulation)


def live(image: Any) -> Simulation | None:
    simulation = _live.get(os.path.realpath(image))
    return simulation and _keep(image, simulation)


def profile_of(call: Callable[[], object]) -> Profile:
    """Of the last design that `call` runs. The process is good for nothing else afterwards."""
    global _is_trial
    _is_trial = True
    _live.clear()
    _finished.clear()
    call()
    device = _finished[0]._device if _finished else None
    if device is None:
        raise UsageError("the function has called no design")
    return device.profile()


@atexit.register
def _close_all() -> None:
    for simulation in _live.values():
        simulation.close()
    for last in _finished:
        try:
            if not _has_failed(last.settings):
                last.write_page()
                last.write_trace()
        except UsageError as error:
            results.say(f"error: {error}")
            results.note_status(last.settings, results.USAGE)
