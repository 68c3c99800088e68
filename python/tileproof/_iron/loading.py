"""Finds the design behind the files that an `NPUKernel` names."""

from __future__ import annotations

import copy
import hashlib
import os
from pathlib import Path
from typing import Any

from .._native import UsageError, save
from ..report import read_report
from ..session import Session
from . import compiling, results, simulation
from .artifacts import CompiledDesign, read_stand_in
from .settings import Settings

# What the files were when they were last read, by the path of the xclbin.
_stamps: dict[str, object] = {}


def image_of(kernel: Any) -> Path:
    return Path(getattr(kernel, "elf_path", None) or kernel.xclbin_path)


def source_of(settings: Settings, image: Path) -> str:
    """The MLIR that the real compiler made this file of; empty if that is not known."""
    project = image.with_suffix(".prj")
    if settings.design or project.is_dir():
        return settings.design or str(project)
    # An entry of IRON's cache holds one design. Any other folder may hold more.
    if len(list(image.parent.glob("*" + image.suffix))) == 1:
        return next(map(str, image.parent.glob("aie.mlir")), "")
    return ""


def _instructions(settings: Settings, design: Path, file: Path) -> dict[str, Any]:
    """The session's options that follow the file; none if it cannot be followed."""
    stream = file.read_bytes()
    digest = hashlib.sha256(stream).hexdigest()
    session = Session._with_options(design, "", copy.deepcopy(settings.options))
    answer = session._handle.call("instructions", stream)
    report = read_report(answer["report"])
    if report.findings:
        results.tell(settings, f"{design} {digest}", report)
    if report.verdict == "faulty":
        results.note_status(settings, results.FAULTY)
        report.require_ok()
    if not answer["usable"]:
        return {}
    # The file may be built again while the design is loaded.
    kept = os.path.join(settings.scratch, f"{digest}.bin")
    save(kept, stream)
    return {"instructions": kept}


def foreign_design(settings: Settings, kernel: Any) -> CompiledDesign:
    image = image_of(kernel)
    if not (source := source_of(settings, image)):
        raise UsageError(f"{image} was made by the real compiler, and holds no design that "
                         "tileproof can run; name its MLIR with --design, or compile it under "
                         "'tileproof python'")
    path = Path(Session(source).name)
    results.say(f"note: taking {settings.shown(str(path))} as the design of {image}")
    choices = {}
    if kernel.insts_path and os.path.isfile(kernel.insts_path):
        choices = _instructions(settings, path, Path(kernel.insts_path))
    else:
        results.say("note: there is no instruction file, so the design's own sequence is followed")
    return CompiledDesign(path.read_text("utf-8-sig"), {"files": [], "keywords": []}, {},
                          [str(path.parent.absolute()), *compiling.source_folders(settings)],
                          choices)


def load(settings: Settings, kernel: Any) -> simulation.Simulation:
    """The same one for as long as the files stay the same."""
    image = image_of(kernel)
    files = [image, *filter(None, [kernel.insts_path])]
    entry = kernel.kernel_name if ":" in (kernel.kernel_name or "") else ""
    stamp = entry, [(os.stat(each).st_ino, os.stat(each).st_ctime_ns) for each in files]
    known = simulation.live(image)
    if known and _stamps.get(os.path.realpath(image)) == stamp:
        return known

    fields, *of_instructions = (read_stand_in(each, CompiledDesign) for each in files)
    if any(each != fields for each in of_instructions):
        raise UsageError(f"{files[1]} and {image} were not compiled together, and tileproof runs "
                         "a design only with its own sequence; pass the two files of one build")
    design = CompiledDesign.from_dict(fields) if fields else foreign_design(settings, kernel)
    if not known or (known.design, known.entry) != (design, entry):
        known = simulation.compiled(settings, design, image, entry)
    _stamps[os.path.realpath(image)] = stamp
    return known
