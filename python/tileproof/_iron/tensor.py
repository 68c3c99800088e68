"""Takes the place of IRON's tensor for XRT."""

from __future__ import annotations

from typing import Any

import numpy

from .seams import require


class Tensor(require("aie.utils.hostruntime.tensor_class", "CPUOnlyTensor")):  # type: ignore[misc]
    """The host and the simulated array share its memory."""

    DEVICES = ["cpu", "npu"]
    DEFAULT_DEVICE = "npu"

    def __init__(self, shape_or_data: Any, dtype: Any = numpy.uint32, device: str = "npu",
                 **for_xrt: object) -> None:
        if not hasattr(shape_or_data, "shape"):
            super().__init__(shape_or_data, dtype=dtype, device=device)
            return
        # As XRT's does, this refuses a cast that would lose the data.
        super().__init__(tuple(shape_or_data.shape), dtype=dtype, device=device)
        numpy.copyto(self.data, shape_or_data)
