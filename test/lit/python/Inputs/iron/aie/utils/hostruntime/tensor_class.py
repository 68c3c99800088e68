import numpy


class Tensor:
    def to(self, device):
        assert device in self.DEVICES


class CPUOnlyTensor(Tensor):
    DEVICES = ["cpu"]

    def __init__(self, shape_or_data, dtype, device="cpu"):
        make = numpy.zeros if isinstance(shape_or_data, tuple) else numpy.array
        self.data = make(shape_or_data, dtype)
