from pathlib import Path

from .. import ir
from ..iron.kernel import ExternalFunction
from .compile import NPU_CACHE_HOME, compile_external_kernel, compile_mlir_module
from .npukernel import NPUKernel


class jit:
    """Its cache knows a design by its function's name and its keyword arguments alone."""

    def __init__(self, function):
        self.function = function

    def compile(self, xclbin, **values):
        folder = Path(xclbin).with_suffix(".prj")
        folder.mkdir(parents=True, exist_ok=True)
        ExternalFunction._instances.clear()
        module = ir.Module.parse(str(self.function(**values)))
        for kernel in ExternalFunction._instances:
            compile_external_kernel(kernel, folder, "aie2p")
        compile_mlir_module(module, Path(xclbin).with_suffix(".bin"), xclbin, folder)

    def __call__(self, *tensors, **values):
        xclbin = NPU_CACHE_HOME / f"{self.function.__name__}{hash(str(values))}" / "final.xclbin"
        if not xclbin.exists():
            self.compile(xclbin, **values)
        return NPUKernel(xclbin, xclbin.with_suffix(".bin"))(*tensors)
