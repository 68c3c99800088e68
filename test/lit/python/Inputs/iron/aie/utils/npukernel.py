class NPUKernel:
    def __init__(self, xclbin_path, insts_path, kernel_name="MLIR_AIE"):
        self.xclbin_path, self.insts_path, self.kernel_name = xclbin_path, insts_path, kernel_name

    def __call__(self, *tensors):
        from . import DefaultNPURuntime

        return DefaultNPURuntime.run(DefaultNPURuntime.load(self), list(tensors))
