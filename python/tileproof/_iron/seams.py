"""Every place at which tileproof enters IRON.

Each Python process under the command imports tileproof's `sitecustomize`, which calls `install`.
IRON's modules are then changed as they are imported: its cache moves to a temporary folder, its
compile functions check the design and start no compiler, its runtime for XRT becomes the simulated
array, and its ops and objects record where they were made.
"""

from __future__ import annotations

import functools
import importlib
import inspect
import re
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from .._native import UsageError
from . import compiling, loading, places, results, simulation
from .imports import Action, ImportHook
from .settings import Settings

_COMPILER = "aie.utils.compile.utils"
_XRT = "aie.utils.hostruntime.xrtruntime"


def _moved(what: str) -> UsageError:
    return UsageError(f"this IRON has no {what}, which tileproof needs; it works with mlir-aie "
                      "of April to August 2026")


def require(module: str, name: str) -> Any:
    try:
        found = sys.modules.get(module) or importlib.import_module(module)
    except ModuleNotFoundError as error:
        if f"{module}.".startswith(f"{error.name}."):
            raise _moved(f"module {module}") from None
        raise
    if not hasattr(found, name):
        raise _moved(f"{module}.{name}")
    return getattr(found, name)


def _replace(module: ModuleType, name: str, parameters: str,
             action: Callable[[dict[str, Any]], None], then_original: bool = False) -> None:
    """`action` gets a call's arguments by the names of the function's parameters."""
    original = require(module.__name__, name)
    signature = inspect.signature(original)
    for parameter in parameters.split():
        if parameter not in signature.parameters:
            raise _moved(f"parameter '{parameter}' of {module.__name__}.{name}")

    @functools.wraps(original)
    def replacement(*arguments: Any, **keywords: Any) -> Any:
        action(signature.bind(*arguments, **keywords).arguments)
        return original(*arguments, **keywords) if then_original else None

    setattr(module, name, replacement)


class _Seams:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._is_verified = False

    def imported(self, module: Any) -> None:
        name = module.__name__
        if re.fullmatch(r"aie\.dialects\._\w+_ops_gen", name):
            places.locate_ops(module)
        elif name.startswith("aie.iron."):
            places.remember_constructors(module)
        elif name == "aie.extras.context":
            module.mlir_mod_ctx = places.remember_modules(require(name, "mlir_mod_ctx"))
        elif name == "aie.utils.compile":
            # The script may have set the variable itself.
            require(name, "NPU_CACHE_HOME")
            module.NPU_CACHE_HOME = self._settings.iron_cache
        elif name == _COMPILER and self._settings.hardware:
            _replace(module, "compile_mlir_module", "mlir_module", self._check, then_original=True)
        elif name == _COMPILER:
            _replace(module, "compile_mlir_module", "mlir_module xclbin_path insts_path work_dir",
                     functools.partial(compiling.compile_module, self._settings))
            _replace(module, "compile_external_kernel", "func kernel_dir", self._compile_kernel)
            _replace(module, "compile_cxx_core_function", "source_path output_path",
                     compiling.compile_object)
        elif name == "aie.utils.npukernel" and self._settings.hardware:
            self._check_prebuilt_designs(require(name, "NPUKernel"))

    def settled(self) -> None:
        """A module that has moved is never seen above, so this asks for each."""
        if self._is_verified or "aie.utils" not in sys.modules:
            return
        require("aie.extras.context", "mlir_mod_ctx")
        require(_COMPILER, "compile_mlir_module")
        require("aie.utils.config", "root_path")
        require("aie.utils.npukernel", "NPUKernel")
        if not self._settings.hardware:
            runtime = require("aie.utils", "DefaultNPURuntime")
            if not type(runtime).__module__.startswith("tileproof."):
                raise _moved(f"aie.utils.DefaultNPURuntime from {_XRT}.hostruntime")
        self._is_verified = True

    def substitutes(self) -> dict[str, Action]:
        """IRON takes these for XRT, so nothing that it does reaches a real NPU."""
        return {} if self._settings.hardware else {
            "pyxrt": _fill_pyxrt,
            f"{_XRT}.tensor": _fill_tensor,
            f"{_XRT}.hostruntime": self._fill_runtime}

    def _fill_runtime(self, module: Any) -> None:
        from .runtime import Handle, Result, Runtime

        Runtime.settings = self._settings
        module.XRTHostRuntime = module.CachedXRTRuntime = Runtime
        module.XRTKernelHandle = module.CachedXRTKernelHandle = Handle
        module.XRTKernelResult = Result

    def _compile_kernel(self, given: dict[str, Any]) -> None:
        for field in compiling.KERNEL_FIELDS.split():
            if not hasattr(given["func"], field):
                raise _moved(f"ExternalFunction.{field}")
        compiling.compile_kernel(self._settings, given["func"], given["kernel_dir"])

    def _check(self, given: dict[str, Any]) -> None:
        simulation.compiled(
            self._settings, compiling.describe_module(self._settings, given["mlir_module"]),
            given.get("full_elf_path") or given.get("xclbin_path") or "")

    def _check_prebuilt_designs(self, kernel_class: Any) -> None:
        construct = kernel_class.__init__

        @functools.wraps(construct)
        def checked(kernel: Any, /, *arguments: Any, **keywords: Any) -> None:
            construct(kernel, *arguments, **keywords)
            image = loading.image_of(kernel)
            if simulation.live(image) or not image.is_file():
                return
            if loading.source_of(self._settings, image):
                simulation.compiled(self._settings, loading.foreign_design(self._settings, kernel),
                                    image)
            else:
                results.say(f"warning: {image} is not checked; name its MLIR with --design")

        kernel_class.__init__ = checked


def _fill_tensor(module: Any) -> None:
    from .tensor import Tensor

    module.XRTTensor = Tensor


def _fill_pyxrt(module: Any) -> None:
    def missing(name: str) -> None:
        raise AttributeError(f"pyxrt.{name}: 'tileproof python' serves IRON's runtime; run a "
                             "script that calls pyxrt itself with 'tileproof xrt'")

    module.__getattr__ = missing


def install() -> None:
    if settings := Settings.inherited():
        seams = _Seams(settings)
        sys.meta_path.insert(0, ImportHook("aie", seams.substitutes(), seams.imported,
                                           seams.settled))
        results.shorten_tracebacks(settings)
