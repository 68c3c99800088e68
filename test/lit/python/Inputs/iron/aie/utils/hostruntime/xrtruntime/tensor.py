from ..tensor_class import CPUOnlyTensor as XRTTensor  # noqa: F401
