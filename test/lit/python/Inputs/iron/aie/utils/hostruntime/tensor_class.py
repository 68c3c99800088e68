import numpy


class Tensor:
    def to(self, device):
        assert device in self.DEVICES
        if device != self.device:
            (self._sync_to_device if device == "npu" else self._sync_from_device)()
            self.device = device

    def __getitem__(self, index):
        self._sync_from_device()
        return self.data[index]

    def __setitem__(self, index, value):
        self.data[index] = value
        self._sync_to_device()


class CPUOnlyTensor(Tensor):
    DEVICES = ["cpu"]

    def __init__(self, shape_or_data, dtype, device="cpu"):
        make = numpy.zeros if isinstance(shape_or_data, tuple) else numpy.array
        self._data = make(shape_or_data, dtype)
        self.device = device

    @property
    def data(self):
        return self._data

    def _sync_to_device(self):
        pass

    _sync_from_device = _sync_to_device
