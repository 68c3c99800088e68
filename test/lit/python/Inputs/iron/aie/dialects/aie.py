import types

from ._aie_ops_gen import Op

AIEDevice = types.SimpleNamespace(npu1="npu1", npu2="npu2")


def device(target):
    def build(body):
        with Op["aie.device"](f"({target})", tail=""):
            body()
    return build
