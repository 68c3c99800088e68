class NPU1:
    name = "npu1"


class NPU2:
    name = "npu2"
