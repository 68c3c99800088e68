"""What a Session and a Device answer about the data inside the array; see docs/data.md."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
import weakref
from dataclasses import dataclass, field
from typing import Any

from .report import Note, place_in


@dataclass(frozen=True)
class Dump:
    """`shape` is what the file holds so far. For a fifo, its first size counts objects."""

    name: str
    file: str
    shape: tuple[int, ...]


@dataclass(frozen=True)
class Comparison:
    """`worst_error` is the largest absolute one, and `patterns` are sentences."""

    name: str
    file: str
    elements: int
    mismatches: int
    worst_error: float
    patterns: tuple[str, ...]


@dataclass(frozen=True)
class Origin:
    """The way that an element has come, backwards. `str` gives it as the command prints it."""

    element: str
    steps: tuple[Note, ...]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Layout:
    """For each element of an object, its flat index in the `other` array.

    That is -1 for padding, and -2 for an element whose place is in a third array or in none.
    """

    object: str
    shape: tuple[int, ...]
    other: str
    other_shape: tuple[int, ...]
    is_output: bool
    elements: tuple[int, ...] = field(repr=False)
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


def _with_tuples(answer: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(each) if isinstance(each, list) else each for key, each in answer.items()}


def read_dump(answer: dict[str, Any]) -> Dump:
    return Dump(**_with_tuples(answer))


def read_comparison(answer: dict[str, Any]) -> Comparison:
    worst = float("inf") if answer["worst_error"] is None else answer["worst_error"]
    return Comparison(**_with_tuples({**answer, "worst_error": worst}))


def read_layout(answer: dict[str, Any]) -> Layout:
    return Layout(**_with_tuples(answer))


def read_origin(answer: dict[str, Any]) -> Origin:
    steps = (Note(place_in(answer["files"], max(step["line"], 1), step["column"]), step["message"])
             for step in answer["steps"])
    return Origin(answer["element"], tuple(steps), answer["text"])


class ExpectedFiles:
    """Keeps expected arrays in files for the library, for as long as it lives."""

    def __init__(self) -> None:
        self._folder = ""

    def path_of(self, name: int | str, expected: Any) -> str:
        if isinstance(expected, (str, os.PathLike)):
            return str(os.fspath(expected))
        import numpy

        if not self._folder:
            self._folder = tempfile.mkdtemp(prefix="tileproof-")
            weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        path = os.path.join(self._folder, re.sub(r"\W", "_", f"expected_{name}") + ".npy")
        # The library may still have the last one mapped.
        if os.path.exists(path):
            os.remove(path)
        numpy.save(path, expected, allow_pickle=False)
        return path
