"""Objects are rows of `int`s. As in IRON, their ops are emitted long after they are made."""

from .. import ir
from ..dialects import aie, aiex
from ..dialects._aie_ops_gen import Op
from ..extras.context import mlir_mod_ctx
from .kernel import Kernel


def range_(count):
    first, last, step = (Op["arith.constant"](f"{n} : index", result=True) for n in (0, count, 1))
    with Op["scf.for"](f"%i{len(ir.blocks)} = {first} to {last} step {step}", tail=""):
        yield


class End:
    def __init__(self, fifo, port, depth):
        self.fifo, self.port, self.depth, self.tile = fifo, port, depth or fifo.depth, None

    def resolve(self):
        self.tile = self.tile or Op["aie.logical_tile"]("<ShimNOCTile>(?, ?)", result=True)

    def acquire(self):
        return Op["aie.objectfifo.acquire"](
            f"@{self.fifo.name}({self.port}, 1) : {self.fifo.type}", result=True)

    def release(self):
        Op["aie.objectfifo.release"](f"@{self.fifo.name}({self.port}, 1)")


class ObjectFifo:
    def __init__(self, size, *, name, depth=2):
        self.type, self.name, self.depth = f"memref<{size}xi32>", name, depth
        self._prod, self._cons = None, []

    def prod(self, depth=None):
        self._prod = End(self, "Produce", depth)
        return self._prod

    def cons(self, depth=None):
        self._cons.append(End(self, "Consume", depth))
        return self._cons[-1]

    def resolve(self):
        ends = [self._prod, *self._cons]
        for end in ends:
            end.resolve()
        depths = [f"{end.depth} : i32" for end in ends]
        depth = depths[0] if len(set(depths)) == 1 else f"[{', '.join(depths)}]"
        consumers = ", ".join(str(end.tile) for end in self._cons)
        Op["aie.objectfifo"](f"@{self.name}({self._prod.tile}, {{{consumers}}}, {depth}) "
                             f": !aie.objectfifo<{self.type}>")


class Worker:
    def __init__(self, core_fn, fn_args, row=None):
        self.core_fn, self.fn_args, self.row = core_fn, fn_args, row

    def resolve(self):
        with Op["aie.core"](f"({self.tile})", tail=""):
            for _ in range_(2**63 - 1):
                self.core_fn(*self.fn_args)
            Op["aie.end"]()


class Transfer:
    def __init__(self, end, argument, length, wait):
        self.end, self.argument, self.length, self.wait = end, argument, length, wait

    def resolve(self, names, sizes):
        size = sizes[self.argument]
        with Op["aiex.dma_configure_task_for"](
                f"@{self.end.fifo.name}", result=True,
                tail=" {issue_token = true}" * self.wait) as self.task:
            Op["aie.dma_bd"](f"({names[self.argument]} : memref<{size}xi32>, 0, "
                             f"{self.length or size})")
            Op["aie.end"]()
        Op["aiex.dma_start_task"](task=self.task)


class Runtime:
    def __init__(self, *sizes):
        self.sizes, self.transfers = sizes, []

    def fill(self, end, argument, length=None, wait=False):
        self.transfers.append(Transfer(end, argument, length, wait))

    drain = fill

    def resolve(self, trace_size):
        @aiex.runtime_sequence(*(f"memref<{size}xi32>" for size in self.sizes))
        def _(*names):
            if trace_size:
                ir.Operation(f"aie.trace.host_config {{buffer_size = {trace_size} : i32}}")
                ir.Operation("aie.trace.start_config @watch")
            for each in self.transfers:
                each.resolve(names, self.sizes)
            for each in self.transfers:
                if each.wait:
                    Op["aiex.dma_await_task"](task=each.task)


class Program:
    def __init__(self, device, runtime, workers, trace_size=0):
        self.device, self.runtime, self.workers = device, runtime, workers
        self.trace_size = trace_size

    def resolve_program(self):
        with mlir_mod_ctx() as context:
            aie.device(self.device.name)(self._body)
            return context.module

    def _body(self):
        used = [each for worker in self.workers for each in worker.fn_args]
        for worker in self.workers:
            place = f"0, {worker.row}" if worker.row else "?, ?"
            worker.tile = Op["aie.logical_tile"](f"<CoreTile>({place})", result=True)
            for each in worker.fn_args:
                each.tile = worker.tile
        for each in dict.fromkeys(x if isinstance(x, Kernel) else x.fifo for x in used):
            each.resolve()
        for worker in self.workers:
            worker.resolve()
        if self.trace_size:
            with ir.Operation(f"aie.trace @watch({self.workers[0].tile})", tail=""):
                for line in ("packet id = 1 type = core", 'event <"LOCK_STALL">',
                             'event <"INSTR_EVENT_1">',
                             "start broadcast = 15", "stop broadcast = 14"):
                    ir.Operation(f"aie.trace.{line}")
        self.runtime.resolve(self.trace_size)
