from .hostruntime.xrtruntime.hostruntime import CachedXRTRuntime
from .hostruntime.xrtruntime.tensor import XRTTensor as tensor  # noqa: F401
from .npukernel import NPUKernel  # noqa: F401

DefaultNPURuntime = CachedXRTRuntime()


def get_current_device():
    return DefaultNPURuntime.device()
