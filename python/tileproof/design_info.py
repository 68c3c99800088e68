"""What a host needs to know of a design. Names have no '@'."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Argument:
    # As MLIR spells them: "memref<4x16xbf16>" and "bf16".
    type: str
    element_type: str
    is_scalar: bool
    # -1 for a size that the type leaves open, and `bytes` is then 0.
    shape: tuple[int, ...]
    bytes: int


@dataclass(frozen=True)
class RuntimeSequence:
    name: str
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class DeviceOp:
    name: str
    # Such as "npu2".
    target: str
    sequences: tuple[RuntimeSequence, ...]
    fifos: tuple[str, ...]
    kernels: tuple[str, ...]


def read_device(answer: dict[str, Any]) -> DeviceOp:
    sequences = tuple(
        RuntimeSequence(each["name"], tuple(
            Argument(argument["type"], argument["element_type"], argument["is_scalar"],
                     tuple(argument["shape"]), argument["bytes"])
            for argument in each["arguments"]))
        for each in answer["sequences"])
    return DeviceOp(answer["name"], answer["target"], sequences, tuple(answer["fifos"]),
                    tuple(answer["kernels"]))
