"""What takes the place of an object file and of an xclbin: the sources that they would come of."""

from __future__ import annotations

import dataclasses
import hashlib
import json
import os
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .._native import Handle, UsageError, save
from .results import say
from .settings import Settings

_MARK = b"A stand-in that 'tileproof python' wrote. No NPU or linker can use it.\n"


def write_stand_in(path: str | os.PathLike[str], contents: object) -> None:
    save(path, _MARK + json.dumps(contents).encode())
    # So that `make` takes it for stale, and builds the real one.
    if os.path.isfile(path):
        os.utime(path, (1, 1))


def read_stand_in(path: str | os.PathLike[str], kind: type) -> Any:
    """The fields of a dataclass of this kind; None if the file is no stand-in."""
    with open(path, "rb") as file:
        if file.read(len(_MARK)) != _MARK:
            return None
        try:
            fields = json.load(file)
            kind(**fields)
        except (ValueError, TypeError):
            raise UsageError(f"{path} is damaged, or stands for another kind of file; "
                             "build it again under 'tileproof python'") from None
    return fields


@dataclass
class Kernel:
    # Its source is a file, or else a text.
    path: str
    text: str
    flags: list[str]

    def source_file(self, settings: Settings) -> str:
        if self.path:
            return self.path
        if kept := Handle().call("keepSource", self.text.encode()):
            return str(kept)
        descriptor, path = tempfile.mkstemp(".cc", dir=settings.scratch)
        os.close(descriptor)
        Path(path).write_text(self.text, "utf-8")
        return path


@dataclass
class CompiledDesign:
    # MLIR with locations, and what program.py says of them.
    text: str
    program: dict[str, Any]
    # By the names of their objects.
    kernels: dict[str, Kernel]
    # Where to look for the sources of the other objects.
    folders: list[str]
    # The session's options that stand for the flags that the script gives aiecc.
    choices: dict[str, Any] = dataclasses.field(default_factory=dict)

    def as_dict(self) -> dict[str, Any]:
        return dataclasses.asdict(self)

    @staticmethod
    def from_dict(fields: dict[str, Any]) -> CompiledDesign:
        kernels = {name: Kernel(**each) for name, each in fields["kernels"].items()}
        return CompiledDesign(fields["text"], fields["program"], kernels, fields["folders"],
                              fields["choices"])

    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.as_dict()).encode()).hexdigest()

    def _is_concerned(self, setting: str) -> bool:
        """One script may have many designs, and OBJECT= is for those that name the object."""
        match = re.match(r"([^-/=][^/=]*\.(?:o|a|ll|bc))=", setting)
        if match and not re.search(f'["/]{re.escape(match[1])}"', self.text):
            say(f"note: '{setting}' is left out for a design that has no {match[1]}")
            return False
        return True

    def kernel_options(self, settings: Settings) -> dict[str, Any]:
        """With the user's own, whose sources replace IRON's and whose flags follow IRON's."""
        given = dict(settings.options["load"]["kernels"])
        for key in "sources", "flags":
            given[key] = list(filter(self._is_concerned, given[key]))
        replaced = {source.partition("=")[0] for source in given["sources"]}
        return {
            **given,
            "sources": given["sources"] + [f"{name}={each.source_file(settings)}"
                                           for name, each in self.kernels.items()
                                           if name not in replaced],
            "flags": [f"{name}={flag}" for name, each in self.kernels.items()
                      for flag in each.flags] + given["flags"],
            "folders": given["folders"] + list(filter(os.path.isdir, self.folders)),
        }
