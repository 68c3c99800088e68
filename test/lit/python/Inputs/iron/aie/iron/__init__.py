from ..utils import get_current_device, tensor  # noqa: F401
from ..utils.jit import jit  # noqa: F401
from .kernel import ExternalFunction, Kernel  # noqa: F401
from .program import ObjectFifo, Program, Runtime, Worker, range_  # noqa: F401
