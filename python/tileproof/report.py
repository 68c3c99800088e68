"""Findings as objects, and the exceptions that carry them."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Place:
    """Both numbers count from 1, the column in bytes."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Note:
    at: Place
    message: str


@dataclass(frozen=True)
class Edit:
    """Replaces the text from `begin` up to `end`."""

    begin: Place
    end: Place
    text: str


@dataclass(frozen=True)
class Fix:
    message: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Finding:
    """`str` gives it as the command prints it."""

    rule: str
    rule_class: str
    severity: Literal["error", "warning", "remark"]
    at: Place
    message: str
    notes: tuple[Note, ...] = field(repr=False)
    fixes: tuple[Fix, ...] = field(repr=False)
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Report:
    """It is true if its verdict is "ok". `str` gives the findings as the command prints them."""

    file: str
    verdict: Literal["ok", "faulty", "undecided"]
    findings: tuple[Finding, ...]
    sarif: str = field(repr=False, compare=False)

    @property
    def rules(self) -> list[str]:
        return [finding.rule for finding in self.findings]

    def require_ok(self) -> None:
        """Raises `DesignFault` or `Undecided` unless the verdict is "ok"."""
        __tracebackhide__ = True
        if not self:
            raise (DesignFault if self.verdict == "faulty" else Undecided)(self)

    def __bool__(self) -> bool:
        return self.verdict == "ok"

    def __str__(self) -> str:
        return "".join(map(str, self.findings)) + f"{self.file}: {self.verdict}"


class ReportError(Exception):
    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report


class DesignFault(ReportError):
    """The design would hang the chip, or give wrong data. `report` has the findings."""


class Undecided(ReportError):
    """tileproof cannot tell what the chip would do. `report` says what would settle it."""


# Each is given every new report. The pytest plug-in listens.
listeners: list[Callable[[Report], None]] = []


def place_in(files: list[tuple[str, int]], line: int, column: int) -> Place:
    """The library numbers the lines of all the files as those of one."""
    name, before = [file for file in files if file[1] < line][-1]
    return Place(name, line - before, column)


def read_report(answer: dict[str, Any]) -> Report:
    def place(line: int, column: int) -> Place:
        return place_in(answer["files"], line, column)

    def edit(each: dict[str, Any]) -> Edit:
        return Edit(place(each["line"], each["column"]),
                    place(each["end_line"], each["end_column"]), each["text"])

    def finding(each: dict[str, Any], text: str) -> Finding:
        return Finding(
            each["rule"], each["class"], each["severity"], place(each["line"], each["column"]),
            each["message"],
            tuple(Note(place(n["line"], n["column"]), n["message"]) for n in each["notes"]),
            tuple(Fix(f["message"], tuple(map(edit, f["edits"]))) for f in each["fixes"]), text)

    whole = json.loads(answer["json"])["files"][0]
    report = Report(whole["file"], whole["verdict"],
                    tuple(map(finding, whole["findings"], answer["texts"])), answer["sarif"])
    for listener in listeners:
        listener(report)
    return report
