"""Takes the place of IRON's three functions that start Peano and aiecc."""

from __future__ import annotations

import dataclasses
import json
import linecache
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from . import results, saving, simulation
from .artifacts import CompiledDesign, Kernel, read_stand_in, write_stand_in
from .lowered import write_lowered_design
from .places import located_text, place_of
from .program import describe_program
from .settings import Settings

KERNEL_FIELDS = "object_file_name _name _source_file _source_string _include_dirs _compile_flags"

# The flags of aiecc that change a design, and the session's option for each.
_AIECC_FLAGS = {
    "alloc-scheme": "allocationScheme",
    "generate-ctrl-pkt-overlay": "controlOverlay",
    "packet-sw-objFifos": "packetFifos",
    "dynamic-objFifos": "dynamicFifos",
}

# What `compile_kernel` was given, by its folder and its object, until a module is compiled there.
_kernels: dict[str, dict[str, Kernel]] = {}


def _root() -> Path:
    """That of mlir-aie's installation."""
    return Path(sys.modules["aie.utils.config"].root_path())


def _flags(folders: Sequence[Any], flags: Sequence[str], start: str) -> Iterator[str]:
    for folder in (_root() / "include", *folders):
        yield "-I" + os.path.abspath(os.path.join(start, folder))
    words = map(str, flags)
    for word in words:
        # These speak to Peano's own back end.
        if word in ("-target", "-mllvm"):
            next(words, None)
        elif not word.startswith(("--target=", "-mllvm=")):
            yield word


def _from_file(source: Any, flags: list[str]) -> Kernel:
    path = os.path.abspath(source)
    if not os.path.isfile(path):
        raise FileNotFoundError(f"the kernel's source {source} does not exist")
    if path.endswith((".cc", ".cpp", ".cxx")):
        return Kernel(path, "", flags)
    # IRON compiles any file as C++.
    return Kernel("", f'#include "{path}"\n', flags)


def _from_string(settings: Settings, function: Any, name: str, flags: list[str]) -> Kernel:
    """Where the string stands in the script as it is, findings name the script's lines."""
    source: str = function._source_string
    file, line = f"{name}.cc", 1
    if place := place_of(function):
        before, found, _ = "".join(linecache.getlines(place.file)).partition(source or "\0")
        if found:
            file, line = settings.shown(place.file), before.count("\n") + 1
    return Kernel("", f"#line {line} {json.dumps(file, ensure_ascii=False)}\n{source}", flags)


def compile_kernel(settings: Settings, function: Any, folder: Any) -> None:
    """For `compile_external_kernel`. It writes no object, which a real build would then reuse."""
    name = getattr(function, "_original_name", function._name)
    flags = list(_flags(function._include_dirs, function._compile_flags, folder))
    if name != function._name:
        flags.append(f"--redefine-sym={name}={function._name}")
    _kernels.setdefault(os.path.realpath(folder), {})[Path(function.object_file_name).name] = (
        _from_file(function._source_file, flags) if function._source_string is None
        else _from_string(settings, function, name, flags))


def compile_object(given: Mapping[str, Any]) -> None:
    """For `compile_cxx_core_function`, with which a script builds an object ahead."""
    start = given.get("cwd") or os.getcwd()
    flags = list(_flags(given.get("include_dirs") or [], given.get("compile_args") or [], start))
    kernel = _from_file(os.path.join(start, given["source_path"]), flags)
    write_stand_in(os.path.join(start, given["output_path"]), dataclasses.asdict(kernel))


def source_folders(settings: Settings) -> list[str]:
    """Where the source of an object is likely to be, if a Makefile has built that."""
    library = _root() / "include" / "aie_kernels"
    return [os.path.dirname(os.path.abspath(sys.argv[0])), os.getcwd(),
            str(library / ("aie2p" if settings.npu == "npu2" else "aie2")),
            str(library / "generic")]


def describe_module(settings: Settings, module: Any, folder: Any = None) -> CompiledDesign:
    text, program = describe_program(settings, located_text(module))
    compiled = _kernels.pop(os.path.realpath(folder), {}) if folder else {}
    kernels = {}
    for linked in sorted(set(re.findall(r'\blink_with = "([^"]+)"', text))):
        if (name := Path(linked).name) in compiled:
            kernels[name] = compiled[name]
        for path in filter(os.path.isfile, [os.path.join(folder or "", linked), linked]):
            if name not in kernels and (fields := read_stand_in(path, Kernel)):
                kernels[name] = Kernel(**fields)
    return CompiledDesign(text, program, kernels, source_folders(settings))


def _choices(flags: Sequence[str]) -> dict[str, Any]:
    choices: dict[str, Any] = {}
    words = map(str, flags)
    for word in words:
        name, _, value = word.lstrip("-").partition("=")
        if name == "alloc-scheme":
            choices[_AIECC_FLAGS[name]] = value or next(words, "")
        elif name == "bf16-emulation" and value.lower() not in ("false", "0"):
            results.say("warning: aiecc's --bf16-emulation is not modelled, so vectors of f32 in a "
                        "worker's own code are computed more exactly than on an NPU")
        elif name in _AIECC_FLAGS:
            choices[_AIECC_FLAGS[name]] = value.lower() not in ("false", "0")
    return choices


def compile_module(settings: Settings, given: Mapping[str, Any]) -> None:
    """For `compile_mlir_module`."""
    folder = given.get("work_dir")
    if folder and given.get("device") is not None:
        for function in sys.modules["aie.iron.kernel"].ExternalFunction._instances:
            compile_kernel(settings, function, folder)
    design = describe_module(settings, given["mlir_module"], folder)
    design.choices = _choices(given.get("options") or [])
    image = given.get("full_elf_path") or given.get("xclbin_path") or given.get("pdi_path") or ""
    checked = simulation.compiled(settings, design, image)
    for key in "xclbin_path", "full_elf_path", "pdi_path", "insts_path", "elf_path":
        if given.get(key):
            write_stand_in(given[key], design.as_dict())
    if folder:
        write_lowered_design(checked, Path(folder))
        if not Path(folder).is_relative_to(settings.iron_cache):
            saving.save_build_folder(settings, design, Path(folder))
