"""Stands for the real NPU, and says when it is reached."""


class CachedXRTRuntime:
    def device(self):
        from aie.iron.device import NPU2

        return NPU2()

    def load(self, kernel):
        return kernel

    def run(self, handle, tensors):
        print("the real NPU")
