"""A generator of vISA kernels for PVC."""

_BLOCK = """\
block{n}:
    mov (M1, 16) I{v}(0,0)<1> {n:#x}:d
    shl (M1, 16) I{v}(0,0)<1> I{v}(0,0)<1;1,0> 0x2:d
    add (M1, 16) I{v}(0,0)<1> I{v}(0,0)<1;1,0> I0(0,0)<0;1,0>
    lsc_load.slm (M1, 16) F{v}:d32 flat[I{v}]:a32
    mad (M1, 16) F{v}(0,0)<1> F{v}(0,0)<1;1,0> F0(0,0)<1;1,0> F{v}(0,0)<1;1,0>
    max (M1, 16) F{v}(0,0)<1> (-)F{v}(0,0)<1;1,0> 0x0:f
    lsc_store.slm (M1, 16) flat[I{v}]:a32 F{v}:d32
    mov (M1, 16) I{v}(0,0)<1> F{v}(0,0)<1;1,0>
    cmp.lt (M1, 16) P I{v}(0,0)<1;1,0> 0x40:d
    (P) goto (M1, 16) block{n}
"""
INSTRUCTIONS_IN_BLOCK = 10


def kernel(blocks: int) -> str:
    """Each block has a label, and every five share two variables."""
    pairs = range(blocks // 5 + 1)
    return "".join(
        [
            '.version 4.1\n.kernel "bench"\n.decl P v_type=P num_elts=16\n',
            *(f".decl I{v} v_type=G type=d num_elts=16 align=GRF\n" for v in pairs),
            *(f".decl F{v} v_type=G type=f num_elts=16 align=GRF\n" for v in pairs),
            *(_BLOCK.format(n=n, v=n // 5) for n in range(blocks)),
            "    ret (M1, 1)\n",
        ]
    )
