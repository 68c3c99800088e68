"""Describes the Python behind a design, for lib/Driver/Python/ProgramSources.h."""

from __future__ import annotations

import ast
import collections
import linecache
import re
import sys
from collections.abc import Iterator
from typing import Any

from .places import known_files
from .settings import Settings

_LOCATION = re.compile(r'"((?:[^"\\\n]|\\.)+)":(\d+):(?=\d)')

# For each call that a fix can change: its role, the keyword, and that argument's positions.
_KEYWORDS = {
    "ObjectFifo": ("fifo", "depth", 1),
    "forward": ("fifo", "depth", 2),
    "prod": ("prod", "depth", 0),
    "cons": ("cons", "depth", 0),
    # Its position differs between versions of IRON.
    "drain": ("wait", "wait", 2),
}


def _unescaped(text: str) -> str:
    """MLIR writes the bytes outside ASCII in hexadecimal."""
    return re.sub(rb"\\([0-9A-F]{2}|.)",
                  lambda m: bytes.fromhex(m[1].decode()) if len(m[1]) == 2 else m[1],
                  text.encode()).decode(errors="surrogateescape")


def _escaped(text: str) -> str:
    return re.sub(rb'[^ !#-\[\]-~]', lambda m: b"\\%02X" % m[0][0],
                  text.encode(errors="replace")).decode()


def _edit(call: ast.Call, keyword: str, position: int) -> tuple[ast.AST, bool, str] | None:
    """The node to replace or to follow, whether to follow it, and what goes before the value."""
    for each in call.keywords:
        if each.arg == keyword:
            return each.value, False, ""
    if any(each.arg is None for each in call.keywords) or any(
            isinstance(each, ast.Starred) for each in call.args):
        return None
    if keyword == "depth" and len(call.args) > position:
        return call.args[position], False, ""
    if keyword == "wait" and any(isinstance(each, ast.Constant) and each.value is False
                                 for each in call.args):
        return None
    return call, True, f"{keyword}="


def _keywords(text: str, lines: set[int]) -> Iterator[dict[str, Any]]:
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return
    calls = collections.defaultdict(list)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
            if name in _KEYWORDS and node.func.end_lineno in lines:
                calls[node.func.end_lineno, _KEYWORDS[name][0]].append((node, name))
    rows = text.encode().split(b"\n")
    for line, role, call, name, is_alone in ((*key, *each, len(alike) == 1)
                                             for key, alike in calls.items() for each in alike):
        edit = _edit(call, *_KEYWORDS[name][1:])
        # Only since 3.11 does Python tell which call of a line is running.
        if edit is None or not (is_alone or (call.lineno == line and sys.version_info >= (3, 11))):
            continue
        target: Any = edit[0]
        begin = target.lineno, target.col_offset
        end = target.end_lineno, target.end_col_offset
        prefix = edit[2]
        if edit[1]:
            begin = end = end[0], end[1] - 1
            if last := max([*call.args, *call.keywords], default=None, key=_end_of):
                # An argument's own parentheses are not a part of its node.
                begin = end = _after_parentheses(rows, _end_of(last), end)
                prefix = ", " + prefix
        yield {"line": line, "column": 0 if is_alone else call.col_offset + 1, "role": role,
               "prefix": prefix, "beginLine": begin[0], "beginColumn": begin[1] + 1,
               "endLine": end[0], "endColumn": end[1] + 1}


def _end_of(node: Any) -> tuple[int, int]:
    return node.end_lineno, node.end_col_offset


def _after_parentheses(rows: list[bytes], begin: tuple[int, int],
                       end: tuple[int, int]) -> tuple[int, int]:
    """Past the last `)` between an argument and the one that closes its call."""
    after = begin
    for line in range(begin[0], end[0] + 1):
        first = begin[1] if line == begin[0] else 0
        between = rows[line - 1][first:end[1] if line == end[0] else None].partition(b"#")[0]
        if b")" in between:
            after = line, first + between.rindex(b")") + 1
    return after


def describe_program(settings: Settings, design: str) -> tuple[str, dict[str, Any]]:
    """Gives the design with its files named as findings show them, and the description."""
    lines: dict[str, set[int]] = collections.defaultdict(set)

    def shown(match: re.Match[str]) -> str:
        path = _unescaped(match[1])
        lines[path].add(int(match[2]))
        name = settings.shown(path)
        return f'"{_escaped(name)}":{match[2]}:'

    design = _LOCATION.sub(shown, design)
    files, keywords = [], []
    for path in sorted(lines, key=lambda each: -len(lines[each])):
        # A design that was read from a file may name any file at all.
        if path in known_files and (text := "".join(linecache.getlines(path))):
            name = settings.shown(path).encode(errors="replace").decode()
            files.append({"name": name, "text": text})
            keywords += [{"file": name, **each} for each in _keywords(text, lines[path])]
    return design, {"files": files, "keywords": keywords}
