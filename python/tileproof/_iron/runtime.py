"""Takes the place of IRON's runtime for XRT."""

from __future__ import annotations

import importlib
import os
from typing import Any

from ..report import ReportError
from . import loading, results
from .seams import require
from .settings import Settings
from .simulation import Simulation
from .tensor import Tensor

_BASES = "aie.utils.hostruntime.hostruntime"


class Handle(require(_BASES, "KernelHandle")):  # type: ignore[misc]
    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation


class Result(require(_BASES, "KernelResult")):  # type: ignore[misc]
    def __init__(self, microseconds: float | None, trace_config: Any) -> None:
        super().__init__(0, trace_config)
        self._microseconds = microseconds

    @property
    def npu_time(self) -> int:
        """The predicted time, in nanoseconds."""
        results.say("note: npu_time is predicted, not measured; a kernel's time is estimated "
                    "from its source unless --kernel-cycles gives it")
        return max(1, round(1000 * (self._microseconds or 0)))

    def is_success(self) -> bool:
        return self._microseconds is not None


class Runtime(require(_BASES, "HostRuntime")):  # type: ignore[misc]
    settings: Settings

    @property
    def npu_str(self) -> str:
        return self.settings.npu

    def device(self) -> Any:
        importlib.import_module("aie.iron")
        return require("aie.iron.device", self.settings.npu.upper())()

    def load(self, npu_kernel: Any, **unused: object) -> Handle:
        self.check_device_consistency()
        for path in loading.image_of(npu_kernel), npu_kernel.insts_path:
            if path and not os.path.isfile(path):
                raise require(_BASES, "HostRuntimeError")(f"{path} is not a file")
        return Handle(loading.load(self.settings, npu_kernel))

    def run(self, kernel_handle: Handle, args: list[Any], trace_config: Any = None,
            fail_on_error: bool = True, *more: object, **unused: object) -> Result:
        self.check_device_consistency()
        tensors = [each for each in args if not callable(each)]
        for each in tensors:
            if not isinstance(each, require("aie.utils.hostruntime.tensor_class", "Tensor")):
                raise require(_BASES, "HostRuntimeError")(
                    f"a design takes IRON's tensors, not {type(each).__name__}")
            each.to("npu")
        if getattr(trace_config, "enable_ctrl_pkts", False):
            results.say("note: the trace's control packets get no answer")
        watched = [each for each in tensors if isinstance(each, Tensor)]
        unsynced = [each.unsynced_bytes() if isinstance(each, Tensor) else None for each in tensors]
        for each in watched:
            each.begin_call()
        try:
            microseconds = kernel_handle.simulation.call([each.data for each in tensors], unsynced)
        except ReportError:
            if fail_on_error:
                raise
            return Result(None, trace_config)
        finally:
            for each in watched:
                each.end_call()
        return Result(microseconds, trace_config)

    def cleanup(self) -> None:
        """Nothing is held that another process could want."""
