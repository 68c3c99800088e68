"""Tells the user of findings, and leaves them in the scratch folder for the launcher."""

from __future__ import annotations

import functools
import hashlib
import json
import os
import shutil
import sys
import tempfile
import traceback
from pathlib import Path
from types import TracebackType
from typing import Any

from .._native import UsageError
from ..report import Finding, Report, ReportError
from ..session import check
from .places import is_users
from .settings import Settings

FAULTY, USAGE, UNDECIDED = 1, 2, 3

_told: set[object] = set()
_tests_decide = False


@functools.cache
def say(line: str) -> None:
    """Each line is said once."""
    sys.stdout.flush()
    print(f"tileproof: {line}", file=sys.stderr)


def _print_once(finding: Finding) -> None:
    # A warning's numbers change from call to call.
    key = finding.message if finding.severity == "error" else finding.severity
    if (finding.rule, finding.at, key) not in _told:
        _told.add((finding.rule, finding.at, key))
        sys.stdout.flush()
        sys.stderr.write(str(finding))


def tell(settings: Settings, design: str, report: Report) -> None:
    """`design` is any name of its own. Its latest report is the one that counts."""
    for finding in report.findings:
        if not _tests_decide:
            _print_once(finding)
    if settings.sarif:
        name = hashlib.sha256(f"{os.getpid()} {design} {report.verdict}".encode()).hexdigest()
        Path(settings.scratch, f"{name}.sarif").write_text(report.sarif, "utf-8")


def note_status(settings: Settings, status: int) -> None:
    """It holds even if the script catches the exception."""
    Path(settings.scratch, f"status-{status}").touch()


def has_status(settings: Settings, status: int) -> bool:
    return Path(settings.scratch, f"status-{status}").exists()


def leave_to_tests(settings: Settings) -> None:
    """pytest shows the findings, and a test may expect a fault."""
    global _tests_decide
    _tests_decide = True
    note_status(settings, 0)


def exit_status(settings: Settings) -> int:
    """0 if the script's own stands."""
    return next((each for each in (0, FAULTY, USAGE, UNDECIDED) if has_status(settings, each)), 0)


def _users_frames(error: BaseException) -> str:
    frames = [each for each in traceback.walk_tb(error.__traceback__) if is_users(each[0])]
    return "".join(traceback.StackSummary.extract(iter(frames)).format())


def describe(error: ReportError) -> str:
    """The findings, and the user's calls that led to them."""
    return f"{error}\n\n{type(error).__name__} was raised in this call:\n{_users_frames(error)}"


def shorten_tracebacks(settings: Settings) -> None:
    """The frames of IRON say nothing about a fault of the design."""
    usual = sys.excepthook

    def hook(kind: type[BaseException], error: BaseException, frames: TracebackType | None) -> None:
        if isinstance(error, UsageError):
            note_status(settings, USAGE)
            say(f"error: {error}")
        elif isinstance(error, ReportError):
            for finding in error.report.findings:
                _print_once(finding)
            sys.stderr.write(f"Traceback (most recent call last):\n{_users_frames(error)}"
                             f"tileproof.{kind.__name__}: {error.report.file} is "
                             f"{error.report.verdict if not error.report else 'undecided'}\n")
        else:
            usual(kind, error, frames)

    sys.excepthook = hook


def merged_sarif(settings: Settings) -> str:
    """One run, with each result once."""
    log = json.loads(check("module {}").sarif)
    run = log["runs"][0]
    rules: dict[str, Any] = {}
    artifacts: dict[str, Any] = {}
    found: dict[str, Any] = {}
    silenced: dict[str, Any] = {}
    for path in sorted(Path(settings.scratch).glob("*.sarif"), key=os.path.getmtime):
        other = json.loads(path.read_bytes())["runs"][0]
        rules.update((rule["id"], rule) for rule in other["tool"]["driver"]["rules"])
        for artifact in other["artifacts"]:
            uri = artifact["location"]["uri"]
            if uri not in artifacts or artifact["properties"]["verdict"] != "ok":
                artifacts[uri] = artifact
        for kept, given in (found, other["results"]), (silenced, other["properties"]["silenced"]):
            for result in given:
                result["ruleIndex"] = list(rules).index(result["ruleId"])
                kept[json.dumps(result)] = result
    run["properties"]["silenced"] = list(silenced.values())
    run["tool"]["driver"]["rules"] = list(rules.values())
    run.update(artifacts=list(artifacts.values()), results=list(found.values()))
    return json.dumps(log, indent=2) + "\n"


def saved_call_folder(settings: Settings, failed: bool) -> Path:
    """Where this process keeps its last call that finished, or that did not."""
    return Path(settings.scratch, f"call-{'failed' if failed else 'finished'}-{os.getpid()}")


def deliver_saved_call(settings: Settings) -> None:
    """That is the first call that failed, or else the last."""
    def saved(kind: str) -> list[Path]:
        return sorted((each.parent for each in Path(settings.scratch).glob(
            f"call-{kind}-*/tileproof.json")), key=os.path.getmtime)

    chosen = saved("failed")[:1] or saved("finished")[-1:]
    if not chosen:
        say("warning: no design was compiled, so --save-call has saved nothing")
        return
    with tempfile.TemporaryDirectory(dir=os.path.dirname(settings.saved_call)) as beside:
        os.rename(shutil.copytree(chosen[0], Path(beside, "call")), settings.saved_call)
    say(f"note: 'tileproof run {settings.shown(settings.saved_call)}' repeats the call")
    number = json.loads((chosen[0] / "tileproof.json").read_bytes())["call"]
    if number > 1:
        say(f"note: that was call {number} of its design, and the data of the earlier calls is "
            "not saved; a result that depends on them may differ")
