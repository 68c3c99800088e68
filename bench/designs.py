"""Generators of MLIR designs, each of which grows along one dimension."""

from collections.abc import Iterable, Iterator

COLUMNS = 8
CORES_IN_COLUMN = 4
SIDE = 64  # Of the square that a core works on; matmul.cc has the same.
BAND = SIDE * CORES_IN_COLUMN  # The rows that a column works on.
HEIGHT = BAND * COLUMNS
BLOCK_BYTES = 8192  # What a kernel of the folder `kernels` takes at once.

WORDS = "memref<16xi32>"
FACTOR = f"memref<{SIDE}x{SIDE}xi16>"
PRODUCT = f"memref<{SIDE}x{SIDE}xi32>"


def _device(lines: Iterable[str], name: str = "main") -> str:
    return "\n".join([f"aie.device(npu2) @{name} {{", *lines, "}\n"])


def _fifo(name: str, source: str, sinks: Iterable[str], element: str, depth: int = 2) -> str:
    return (
        f"aie.objectfifo @{name}({source}, {{{', '.join(sinks)}}}, {depth} : i32)"
        f" : !aie.objectfifo<{element}>"
    )


def _core(tile: str, constants: Iterable[int], body: Iterable[str]) -> Iterator[str]:
    """A core that repeats `body` for ever. Its constants are named like %c1."""
    forever = 2**32 - 1
    yield f"aie.core({tile}) {{"
    yield from (f"%c{n} = arith.constant {n} : index" for n in sorted({0, 1, forever, *constants}))
    yield f"scf.for %turn = %c0 to %c{forever} step %c1 {{"
    yield from body
    yield "}\naie.end\n}"


def _transfer(
    fifo: str, number: int, memory: tuple[str, str], offset: int, steps: list[tuple[int, int]]
) -> str:
    """`memory` is a value and its type; `steps` are sizes and strides, the outermost first."""
    sizes, strides = zip(*[(1, 0)] * (4 - len(steps)), *steps)
    return (
        f"aiex.npu.dma_memcpy_nd({memory[0]}[0, 0, 0, {offset}]{list(sizes)}{list(strides)})"
        f" {{id = {number} : i64, metadata = @{fifo}}} : {memory[1]}"
    )


def _matmul_column(x: int, squares: int) -> Iterator[str]:
    shim, mem, *cores = [f"%tile{x}_{y}" for y in range(2 + CORES_IN_COLUMN)]
    yield from (f"{tile} = aie.tile({x}, {y})" for y, tile in enumerate([shim, mem, *cores]))
    yield _fifo(f"a{x}", shim, [mem], f"memref<{BAND}x{SIDE}xi16>")
    yield _fifo(f"b{x}", shim, cores, FACTOR)
    yield _fifo(f"c{x}", mem, [shim], f"memref<{BAND}x{SIDE}xi32>")
    for y, tile in enumerate(cores):
        yield _fifo(f"a{x}_{y}", mem, [tile], FACTOR)
        yield _fifo(f"c{x}_{y}", tile, [mem], PRODUCT, depth=1)
        step = f"""%c = aie.objectfifo.acquire @c{x}_{y}(Produce, 1) : {PRODUCT}
            func.call @clear(%c) : ({PRODUCT}) -> ()
            scf.for %k = %c0 to %c{squares} step %c1 {{
              %a = aie.objectfifo.acquire @a{x}_{y}(Consume, 1) : {FACTOR}
              %b = aie.objectfifo.acquire @b{x}(Consume, 1) : {FACTOR}
              func.call @add_product(%a, %b, %c) : ({FACTOR}, {FACTOR}, {PRODUCT}) -> ()
              aie.objectfifo.release @a{x}_{y}(Consume, 1)
              aie.objectfifo.release @b{x}(Consume, 1)
            }}
            aie.objectfifo.release @c{x}_{y}(Produce, 1)"""
        yield from _core(tile, [squares], [step])
    offsets = [y * SIDE * SIDE for y in range(CORES_IN_COLUMN)]
    parts = ", ".join(f"@?{x}_{y}" for y in range(CORES_IN_COLUMN))
    yield f"aie.objectfifo.link [@a{x}] -> [{parts.replace('?', 'a')}]([] {offsets})"
    yield f"aie.objectfifo.link [{parts.replace('?', 'c')}] -> [@c{x}]({offsets} [])"


def _matmul_sequence(depth: int, panels: int) -> Iterator[str]:
    a = ("%A", f"memref<{HEIGHT * depth}xi16>")
    b = ("%B", f"memref<{panels * depth * SIDE}xi16>")
    c = ("%C", f"memref<{panels * HEIGHT * SIDE}xi32>")
    yield f"aie.runtime_sequence({', '.join(map(': '.join, [a, b, c]))}) {{"
    squares = [(depth // SIDE, SIDE), (BAND, depth), (SIDE, 1)]
    for panel in range(panels):
        for x in range(COLUMNS):
            yield _transfer(f"a{x}", 8, a, x * BAND * depth, squares)
            yield _transfer(f"b{x}", 9, b, panel * depth * SIDE, [(depth * SIDE, 1)])
            offset = (panel * HEIGHT + x * BAND) * SIDE
            yield f"%task{panel}_{x} = aiex.dma_configure_task_for @c{x} {{"
            yield f"  aie.dma_bd({' : '.join(c)}, {offset}, {BAND * SIDE})"
            yield "  aie.end\n} {issue_token = true}"
            yield f"aiex.dma_start_task(%task{panel}_{x})"
        yield from (f"aiex.dma_await_task(%task{panel}_{x})" for x in range(COLUMNS))
    yield "}"


def matmul(depth: int, panels: int) -> str:
    """32 cores multiply A, of HEIGHT x depth, by each of B's panels of depth x SIDE.

    A and each panel of B and C are row-major. A panel takes 64 lines of the sequence.
    """
    lines = [
        f"func.func private @clear({PRODUCT})",
        f"func.func private @add_product({FACTOR}, {FACTOR}, {PRODUCT})",
    ]
    for x in range(COLUMNS):
        lines += _matmul_column(x, depth // SIDE)
    return _device([*lines, *_matmul_sequence(depth, panels)])


def copier(objects: int, unrolled: int = 1, name: str = "main") -> str:
    """One core copies so many objects. Its code has a loop for each of `unrolled` of them."""
    steps = (
        f"""%in{n} = aie.objectfifo.acquire @in(Consume, 1) : {WORDS}
        %out{n} = aie.objectfifo.acquire @out(Produce, 1) : {WORDS}
        scf.for %i = %c0 to %c16 step %c1 {{
          %word = memref.load %in{n}[%i] : {WORDS}
          memref.store %word, %out{n}[%i] : {WORDS}
        }}
        aie.objectfifo.release @in(Consume, 1)
        aie.objectfifo.release @out(Produce, 1)"""
        for n in range(unrolled)
    )
    whole = f"memref<{16 * objects}xi32>"
    lines = [
        "%shim = aie.tile(0, 0)\n%tile = aie.tile(0, 2)",
        _fifo("in", "%shim", ["%tile"], WORDS),
        _fifo("out", "%tile", ["%shim"], WORDS),
        *_core("%tile", [16], steps),
        f"aie.runtime_sequence(%from: {whole}, %to: {whole}) {{",
        _transfer("in", 0, ("%from", whole), 0, [(16 * objects, 1)]),
        _transfer("out", 1, ("%to", whole), 0, [(16 * objects, 1)]),
        "aiex.npu.dma_wait {symbol = @out}\n}",
    ]
    return _device(lines, name)


def chain(kernels: int) -> str:
    """One core gives an object to so many kernels in turn, from @step0 on."""
    calls = [f"func.call @step{n}(%in, %out) : ({WORDS}, {WORDS}) -> ()" for n in range(kernels)]
    step = [
        f"%in = aie.objectfifo.acquire @in(Consume, 1) : {WORDS}",
        f"%out = aie.objectfifo.acquire @out(Produce, 1) : {WORDS}",
        *calls,
        "aie.objectfifo.release @in(Consume, 1)",
        "aie.objectfifo.release @out(Produce, 1)",
    ]
    lines = [
        *(f"func.func private @step{n}({WORDS}, {WORDS})" for n in range(kernels)),
        "%shim = aie.tile(0, 0)\n%tile = aie.tile(0, 2)",
        _fifo("in", "%shim", ["%tile"], WORDS),
        _fifo("out", "%tile", ["%shim"], WORDS),
        *_core("%tile", [], step),
        f"aie.runtime_sequence(%from: {WORDS}, %to: {WORDS}) {{",
        _transfer("in", 0, ("%from", WORDS), 0, [(16, 1)]),
        _transfer("out", 1, ("%to", WORDS), 0, [(16, 1)]),
        "aiex.npu.dma_wait {symbol = @out}\n}",
    ]
    return _device(lines)


def errors(count: int) -> str:
    """So many tiles that the chip lacks, all on one line."""
    return _device([" ".join(f"%t{n} = aie.tile({COLUMNS + n}, 2)" for n in range(count))])


def pipeline(blocks: int) -> str:
    """One core in each column passes its share of so many blocks through @kernel."""
    block = f"memref<{BLOCK_BYTES // 4}xi32>"
    share = blocks // COLUMNS * BLOCK_BYTES // 4
    whole = f"memref<{share * COLUMNS}xi32>"
    lines = [f"func.func private @kernel({block}, {block})"]
    transfers = []
    for x in range(COLUMNS):
        step = f"""%in = aie.objectfifo.acquire @in{x}(Consume, 1) : {block}
            %out = aie.objectfifo.acquire @out{x}(Produce, 1) : {block}
            func.call @kernel(%in, %out) : ({block}, {block}) -> ()
            aie.objectfifo.release @in{x}(Consume, 1)
            aie.objectfifo.release @out{x}(Produce, 1)"""
        lines += [
            f"%shim{x} = aie.tile({x}, 0)\n%tile{x} = aie.tile({x}, 2)",
            _fifo(f"in{x}", f"%shim{x}", [f"%tile{x}"], block),
            _fifo(f"out{x}", f"%tile{x}", [f"%shim{x}"], block),
            *_core(f"%tile{x}", [], [step]),
        ]
        transfers += [
            _transfer(f"in{x}", 0, ("%from", whole), x * share, [(share, 1)]),
            _transfer(f"out{x}", 1, ("%to", whole), x * share, [(share, 1)]),
        ]
    waits = (f"aiex.npu.dma_wait {{symbol = @out{x}}}" for x in range(COLUMNS))
    sequence = [f"aie.runtime_sequence(%from: {whole}, %to: {whole}) {{", *transfers, *waits, "}"]
    return _device([*lines, *sequence])
