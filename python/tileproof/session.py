"""One design, and all that can be found out about it."""

from __future__ import annotations

import functools
import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, Union

from . import _options
from ._native import Handle, to_json
from .data import ExpectedFiles, Layout, read_layout
from .design_info import DeviceOp, read_device
from .device import Device
from .profile import Profile, read_profile
from .report import Report, read_report


class Module(Protocol):
    """A module of MLIR's Python bindings, whichever MLIR they are of."""

    @property
    def operation(self) -> Any: ...


FilePath = Union[str, "os.PathLike[str]"]
# MLIR as text or bytecode, a module, or the path of a file or a folder.
Design = Union[FilePath, bytes, Module]


def is_path(design: Design) -> bool:
    """No design is without a brace."""
    return isinstance(design, os.PathLike) or (
        isinstance(design, str) and "{" not in design and "\n" not in design)


def _contents(design: Any) -> bytes:
    if hasattr(design, "operation"):
        design = design.operation.get_asm(enable_debug_info=True)
    if not isinstance(design, (str, bytes)):
        raise TypeError(f"a design is MLIR, a module or a path, not {type(design).__name__}")
    return design.encode() if isinstance(design, str) else design


class Session:
    """Reads a design once. `name` is what findings call one that is not a file.

    The options are those of the command, and docs/python.md lists them.
    """

    def __init__(
        self,
        design: Design,
        *,
        name: str = "<design>",
        device: str | None = None,
        sequence: str | None = None,
        compiler: str | None = None,
        scalars: Mapping[int, int] | None = None,
        dispatches: int | None = None,
        ignore: Sequence[str] | None = None,
        error: Sequence[str] | None = None,
        kernel_cycles: Mapping[str, float] | None = None,
        **more: object,
    ) -> None:
        self._open(design, name, _options.apply(None, "session", {
            "device": device, "sequence": sequence, "compiler": compiler, "scalars": scalars,
            "dispatches": dispatches, "ignore": ignore, "error": error,
            "kernel_cycles": kernel_cycles, **more}))

    @classmethod
    def _with_options(cls, design: Design, name: str, options: _options.Options) -> Session:
        session = cls.__new__(cls)
        session._open(design, name, options)
        return session

    def _open(self, design: Design, name: str, options: _options.Options) -> None:
        self._handle = Handle()
        self._options = options
        self._path = design if is_path(design) else None
        self._report: Report
        self.name: str = self._handle.call(
            "open", _contents(design) if self._path is None else b"", isPath=self._path is not None,
            name=name if self._path is None else self._path,
            options=to_json(self._with_folder(options)))

    def _with_folder(self, options: _options.Options) -> _options.Options:
        if self._path is None:
            return options
        return dict(json.loads(
            self._handle.call("folder", folder=self._path, options=to_json(options))))

    @functools.cached_property
    def devices(self) -> tuple[DeviceOp, ...]:
        """Empty if the design cannot be read; `check` then says why."""
        return tuple(map(read_device, self._handle.call("design")))

    def check(self, fix_seconds: float = 2) -> Report:
        """Finds faults with no kernels and no data, and looks for fixes for so long."""
        with self._handle.lock:
            if answer := self._handle.call("check", seconds=fix_seconds):
                self._report = read_report(answer)
            return self._report

    def profile(self) -> Profile | None:
        """None unless the design can be followed to its end with no data."""
        answer = self._handle.call("profile")
        return read_profile(answer) if answer else None

    def layout(self, name: str, number: int | None = None) -> Layout:
        """For the object of that number of a fifo, or for a transfer, named as in "line:34"."""
        return read_layout(
            self._handle.call("layout", name=name if number is None else f"{name}={number}"))

    def page(self) -> str:
        """The HTML of `check --report`."""
        if not hasattr(self, "_report"):
            self.check()
        return str(self._handle.call("page"))

    def load(
        self,
        *,
        kernels: Sequence[FilePath] | Mapping[str, FilePath | Sequence[FilePath]] | None = None,
        kernel_flags: Sequence[str] | Mapping[str, Sequence[str]] | None = None,
        kernel_path: Sequence[FilePath] | None = None,
        timed: bool | None = None,
        dump: Mapping[Any, FilePath] | None = None,
        dump_all: FilePath | None = None,
        expect: Mapping[Any, Any] | None = None,
        atol: float | None = None,
        rtol: float | None = None,
        history: bool | None = None,
        coverage: FilePath | None = None,
        debug: bool | None = None,
        **more: object,
    ) -> Device:
        """Checks the design, and unless that finds an error, compiles its cores and kernels.

        A mapping keeps sources or flags to the objects that are its keys. The keys of `dump` and
        `expect` are names or the numbers of arguments, and `expect` takes arrays or files.
        """
        files = ExpectedFiles()
        paths = expect and {name: files.path_of(name, each) for name, each in expect.items()}
        return Device(self, self._with_folder(_options.apply(self._options, "load", {
            "kernels": kernels, "kernel_flags": kernel_flags, "kernel_path": kernel_path,
            "timed": timed, "dump": dump, "dump_all": dump_all, "expect": paths, "atol": atol,
            "rtol": rtol, "history": history, "coverage": coverage, "debug": debug, **more})),
            files)


def check(design: Design, **options: Any) -> Report:
    """`Session(design, **options).check()`."""
    return Session(design, **options).check()


def load(design: Design, **options: Any) -> Device:
    """Takes the options of both `Session` and its `load`."""
    of_load = {name: options.pop(name) for name in _options.keywords("load") if name in options}
    return Session(design, **options).load(**of_load)
