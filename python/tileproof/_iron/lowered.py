"""Writes the little that IRON reads of aiecc's `input_with_addresses.mlir`.

That is the sequence's arguments, against which it checks a call's tensors, and
the writes to trace registers, from which its parser names the events.
"""

from __future__ import annotations

import importlib
import re
from pathlib import Path

from .._native import save
from .simulation import Simulation


def write_lowered_design(simulation: Simulation, folder: Path) -> None:
    path = folder / "input_with_addresses.mlir"
    path.unlink(missing_ok=True)
    sequences = [(device, sequence) for device in simulation.session.devices
                 for sequence in device.sequences]
    if len(sequences) != 1:
        return
    (device, sequence), = sequences
    types = [argument.type for argument in sequence.arguments]
    trace = simulation.traces
    # aiecc adds an argument for the trace, unless that shares the last one.
    shares = re.search(r"reuse_output_buffer(?! = false)", simulation.design.text)
    if trace["writes"] and not shares:
        types.append("memref<?xi8>")

    ir, aie, aiex, context = (importlib.import_module(f"aie.{name}") for name in (
        "ir", "dialects.aie", "dialects.aiex", "extras.context"))
    with context.mlir_mod_ctx() as built:
        @aie.device(getattr(aie.AIEDevice, device.target))  # type: ignore[misc]
        def _() -> None:
            @aiex.runtime_sequence(*map(ir.Type.parse, types))  # type: ignore[misc]
            def sequence(*arguments: object) -> None:
                for write in trace["writes"]:
                    aiex.npu_write32(**write)

        save(path, str(built.module).encode())
