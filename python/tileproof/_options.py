"""Turns keyword arguments into the JSON of include/tileproof/SavedOptions.h.

Each field there is a keyword, in snake case, so a new one needs no code here.
"""

from __future__ import annotations

import copy
import functools
import json
import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

from ._native import Handle

Options = dict[str, Any]

# The fields whose keywords are the names of the command's options.
_RENAMED = {
    "load.kernels.sources": "kernels",
    "load.kernels.flags": "kernel_flags",
    "load.kernels.folders": "kernel_path",
    "load.isTimed": "timed",
    "load.dumps": "dump",
    "load.dumpFolder": "dump_all",
    "load.expected": "expect",
    "load.absoluteTolerance": "atol",
    "load.relativeTolerance": "rtol",
    "load.keepsHistory": "history",
    "load.debugsKernels": "debug",
    "session.ignored": "ignore",
    "session.errors": "error",
    "session.instructions": "insts",
    "session.takesEveryStep": "every_step",
    "session.profile.capture": "calibrate",
    "session.profile.triesDepths": "what_if",
}


@functools.cache
def _defaults() -> Options:
    return dict(json.loads(Handle().call("release")["defaults"]))


def _fields(record: Options, path: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for key, value in record.items():
        if isinstance(value, dict) and value:
            yield from _fields(value, (*path, key))
        else:
            snake = re.sub("[A-Z]", lambda letter: "_" + letter[0].lower(), key)
            yield _RENAMED.get(".".join((*path, key)), snake), (*path, key)


@functools.cache
def keywords(part: str) -> dict[str, tuple[str, ...]]:
    """Those of "session" or of "load", each with the path of its field."""
    found = dict(_fields(_defaults()[part], (part,)))
    return {**found, "threads": ("threads",)} if part == "load" else found


def _as_list(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return [f"{name}={os.fspath(each)}" for name, all in value.items()
                for each in _as_list(all)]
    return [value] if isinstance(value, (str, os.PathLike)) else list(value)


def apply(base: Options | None, part: str, given: Mapping[str, object]) -> Options:
    """A copy of `base`, or of the defaults, with the keywords that are not None."""
    options = copy.deepcopy(base or _defaults())
    for name, value in given.items():
        if name not in keywords(part):
            raise TypeError(f"there is no option '{name}' here; there are "
                            + ", ".join(sorted(keywords(part))))
        *outer, key = keywords(part)[name]
        record = functools.reduce(dict.__getitem__, outer, options)
        if name == "parameters" and isinstance(value, Mapping):
            value = {parameter: str(each) for parameter, each in value.items()}
        if value is not None:
            record[key] = _as_list(value) if isinstance(record[key], list) else value
    return options
