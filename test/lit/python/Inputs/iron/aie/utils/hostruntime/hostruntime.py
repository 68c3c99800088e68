class HostRuntimeError(Exception):
    pass


class KernelHandle:
    pass


class KernelResult:
    def __init__(self, npu_time, trace_config=None):
        pass


class HostRuntime:
    def check_device_consistency(self):
        pass
