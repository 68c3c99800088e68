"""Writes the folders that lib/Driver/SavedCall.h reads."""

from __future__ import annotations

import json
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from .._native import prefix, save
from .._options import Options
from .artifacts import CompiledDesign
from .settings import Settings

_FOLDER = "$FOLDER"
_SESSION = """device sequence compiler scalars parameters dispatches budget ignored errors
    allocationScheme controlOverlay packetFifos dynamicFifos""".split()
_LOAD = "kernels schedule prefill".split()
# The headers of the compiler and of the C and C++ libraries.
_SYSTEM = re.compile(r"/(usr/(lib|lib64|bin|include)|etc|dev)/|.*/(clang/\d+|sysroot|lib/gcc)/")


def _write(folder: Path, design: CompiledDesign, options: Options, inputs: dict[int, str],
           **more: int) -> None:
    save(folder / "aie.mlir", design.text.encode())
    save(folder / "tileproof.json", json.dumps(
        {"version": 1, "options": options, "inputs": inputs, **more}, indent=2).encode() + b"\n")


def save_build_folder(settings: Settings, design: CompiledDesign, folder: Path) -> None:
    """It names the kernels' files where they are."""
    kernels: dict[str, Any] = {"sources": [], "flags": [],
                               "folders": list(filter(os.path.isdir, design.folders))}
    for name, kernel in design.kernels.items():
        if not kernel.path:
            save(folder / f"{name}.cc", kernel.text.encode())
        kernels["sources"].append(f"{name}={kernel.path or f'{_FOLDER}/{name}.cc'}")
        kernels["flags"] += [f"{name}={flag}" for flag in kernel.flags]
    _write(folder, design, {"session": design.choices, "load": {"kernels": kernels}}, {})


def _copy_sources(files: Iterable[str], tree: Path) -> None:
    """Under their whole paths, so that they find each other as they did."""
    own = os.path.realpath(prefix() / "share" / "tileproof" / "kernel")
    for file in {os.path.abspath(each) for each in files}:
        if _SYSTEM.match(os.path.realpath(file)) or Path(file).resolve().is_relative_to(own):
            continue
        text = Path(file).read_bytes()
        if b"\0" in text:
            continue
        copy = tree / file.lstrip("/")
        copy.parent.mkdir(parents=True, exist_ok=True)
        up = os.path.relpath(tree, copy.parent).encode()
        copy.write_bytes(re.sub(rb'(#\s*include\s*")/', rb"\g<1>" + up + b"/", text))


def save_call(folder: Path, design: CompiledDesign, options: Options, files: Iterable[str],
              inputs: Mapping[int, bytes], call: int) -> None:
    """It holds all that the call needs, so it can go to another computer."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    kernels = options["load"]["kernels"]
    tree = folder / "files"
    sources = [re.match(r"([^/]*=)?(.*)", each) for each in kernels["sources"]]
    _copy_sources([*files, *(each[2] for each in sources if each)], tree)

    def moved(setting: str) -> str:
        match = re.fullmatch(r"((?:[^-/=][^/=]*=)?(?:-I)?)([^-].*)", setting)
        path = os.path.abspath(match[2]) if match else ""
        if match and (tree / path.lstrip("/")).exists():
            return f"{match[1]}{_FOLDER}/files{path}"
        return setting

    kernels = {**kernels, "sources": list(map(moved, kernels["sources"])),
               "flags": list(map(moved, kernels["flags"])),
               "folders": [each for each in map(moved, kernels["folders"]) if _FOLDER in each]}
    names = {number: f"argument-{number}.bin" for number in inputs}
    for number, contents in inputs.items():
        (folder / names[number]).write_bytes(contents)
    session = {key: options["session"][key] for key in _SESSION}
    if instructions := options["session"]["instructions"]:
        shutil.copyfile(instructions, folder / "insts.bin")
        session["instructions"] = f"{_FOLDER}/insts.bin"
    _write(folder, design, {
        "session": session,
        "load": {**{key: options["load"][key] for key in _LOAD}, "kernels": kernels}},
        names, call=call)
