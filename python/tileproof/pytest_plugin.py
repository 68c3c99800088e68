"""Gives tests the fixture `npu`, and shows a failed test's findings."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterator, Mapping
from pathlib import Path
from typing import Any

import pytest

from . import Design, Device, Finding, Report, check, load
from ._iron import results
from ._iron.settings import Settings
from .report import ReportError, listeners
from .session import is_path

# Since the test began; by rule and place, as a run tells again what its check has told.
_findings: dict[object, Finding] = {}
_SECTION = "tileproof findings"


class Npu:
    """`check` and `load` as assertions. Relative paths start at the test's own folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def check(self, design: Design, **options: Any) -> Report:
        """Fails the test unless the verdict is "ok"."""
        __tracebackhide__ = True
        report = check(self._design(design), **options)
        report.require_ok()
        return report

    def load(self, design: Design, **options: Any) -> Device:
        """A call of the Device fails the test if the design is at fault."""
        for name in options.keys() & {"kernels", "kernel_path"}:
            options[name] = self._paths(options[name])
        return load(self._design(design), **options)

    def _design(self, design: Any) -> Any:
        return self._paths(design) if is_path(design) else design

    def _paths(self, value: Any) -> Any:
        if isinstance(value, (str, os.PathLike)):
            return os.path.relpath(self._folder / value)
        if isinstance(value, Mapping):
            return {name: self._paths(each) for name, each in value.items()}
        return [self._paths(each) for each in value]


@pytest.fixture
def npu(request: pytest.FixtureRequest) -> Npu:
    """Checks and loads designs: `npu.check(design)` and `npu.load(design, kernels=[...])`."""
    return Npu(request.path.parent)


def _keep(report: Report) -> None:
    _findings.update({(each.rule, each.at): each for each in report.findings})


def pytest_configure() -> None:
    listeners.append(_keep)
    if settings := Settings.inherited():
        results.leave_to_tests(settings)


def pytest_unconfigure() -> None:
    listeners.remove(_keep)


@pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]
def pytest_runtest_protocol() -> Iterator[None]:
    _findings.clear()
    yield


@pytest.hookimpl(hookwrapper=True)  # type: ignore[misc]
def pytest_runtest_makereport(call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
    report = (yield).get_result()
    error = call.excinfo.value if call.excinfo else None
    if isinstance(error, ReportError) and report.failed and call.excinfo:
        # The frames of IRON say nothing about the design.
        report.longrepr = results.describe(error)
    shown = error.report.findings if isinstance(error, ReportError) else ()
    if rest := [str(each) for each in _findings.values() if each not in shown]:
        report.sections.append((_SECTION, "".join(rest)))
