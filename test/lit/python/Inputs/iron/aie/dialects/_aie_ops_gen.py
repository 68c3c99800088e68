"""A class for each op, as mlir-tblgen would write. `Op[NAME]` finds one."""

from .. import ir

Op = {}
for name in ("aie.device aie.logical_tile aie.objectfifo aie.objectfifo.acquire aie.core aie.end "
             "aie.objectfifo.release aie.runtime_sequence aie.dma_bd aiex.dma_configure_task_for "
             "aiex.dma_start_task aiex.dma_await_task aiex.npu.write32 func.func func.call "
             "arith.constant scf.for").split():
    def construct(self, text="", *, task=None, loc=None, **form):
        text = f"({task})" if task else text
        ir.Operation.__init__(self, f"{self.OPERATION_NAME} {text}", loc, **form)

    Op[name] = globals()[name] = type(
        name, (ir.Operation,), {"OPERATION_NAME": name, "__init__": construct})
