import os
from pathlib import Path

from .utils import compile_external_kernel, compile_mlir_module  # noqa: F401

NPU_CACHE_HOME = Path(os.environ.get("NPU_CACHE_HOME", Path.home() / ".npu/cache"))
