"""Tries a design with other compile-time values, and ranks the results."""

from __future__ import annotations

import functools
import itertools
import math
import multiprocessing
import multiprocessing.connection
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from ._native import UsageError
from .profile import Profile
from .report import ReportError


@dataclass(frozen=True)
class Trial:
    """One set of values. It has a profile, or else a reason why it has none."""

    values: dict[str, Any]
    profile: Profile | None = None
    reason: str = ""


@dataclass(frozen=True)
class Sweep:
    """`str` gives it as a table."""

    # The quickest comes first.
    ranked: tuple[Trial, ...]
    # Those that do not fit, hang or raise an exception.
    rejected: tuple[Trial, ...]

    def __str__(self) -> str:
        rows = [("Values", "Microseconds", "Least spare bytes", "Bottleneck"),
                *map(_row, self.ranked + self.rejected)]
        widths = [max(len(row[column]) for row in rows) for column in range(3)]
        return "\n".join(f"{values:<{widths[0]}}  {time:>{widths[1]}}  {spare:>{widths[2]}}  {why}"
                         for values, time, spare, why in rows)


def _microseconds(trial: Trial) -> float:
    return float(trial.profile.figures["microseconds"]) if trial.profile else math.inf


def _row(trial: Trial) -> tuple[str, str, str, str]:
    values = ", ".join(f"{name}={getattr(value, '__name__', value)}"
                       for name, value in trial.values.items())
    if trial.profile is None:
        return values, "-", "-", trial.reason
    figures = trial.profile.figures
    fullest = min(figures["memory"], default=None,
                  key=lambda tile: float(tile["spare"] / (tile["spare"] + tile["used"])))
    spare = "{spare} on ({column}, {row})".format(**fullest) if fullest else "-"
    return values, f"{_microseconds(trial):.1f}", spare, figures["slowest_part"]


def _reason(error: BaseException) -> str:
    if isinstance(error, ReportError):
        gravest = min(error.report.findings, default=None,
                      key=lambda each: (each.severity != "error", each.rule_class != "undecided"))
        if gravest:
            return f"{gravest.message} [{gravest.rule}]"
    lines = str(error).splitlines()
    # A kernel that does not compile has its cause among the compiler's lines.
    cause = next((line for line in lines if "error: " in line), lines[0] if lines else "")
    return ": ".join(filter(None, [type(error).__name__, cause]))


def _try(call: Callable[[], object], answer: Connection) -> None:
    """The whole life of a child process."""
    from ._iron import simulation

    with open(os.devnull, "wb") as nothing:
        for stream in 1, 2:
            os.dup2(nothing.fileno(), stream)
    try:
        answer.send((simulation.profile_of(call), ""))
    except (Exception, SystemExit) as error:
        answer.send((None, _reason(error)))


def _outcomes(calls: Sequence[Callable[[], object]],
              processes: int) -> Iterator[tuple[int, Profile | None, str]]:
    """A jit function cannot be pickled, so each call gets a fork of this process."""
    context = multiprocessing.get_context("fork")
    waiting = list(enumerate(calls))[::-1]
    running: dict[Any, tuple[int, Any]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < processes:
                number, call = waiting.pop()
                ours, theirs = context.Pipe(duplex=False)
                child = context.Process(target=_try, args=(call, theirs))
                child.start()
                theirs.close()
                running[ours] = number, child
            ready: Any = multiprocessing.connection.wait(list(running))[0]
            number, child = running.pop(ready)
            try:
                profile, reason = ready.recv()
            except EOFError:
                child.join()
                profile, reason = None, f"its process ended with status {child.exitcode}"
            ready.close()
            child.join()
            yield number, profile, reason
    finally:
        for _, child in running.values():
            child.kill()
            child.join()


def sweep(function: Callable[..., object], /, *arguments: object,
          over: Mapping[str, Sequence[object]], processes: int | None = None,
          **keywords: object) -> Sweep:
    """Calls `function(*arguments, **keywords)` with every combination of the values in `over`.

    Each call has a process of its own, so it changes no tensor, and what it prints is dropped.
    The script must run under `tileproof python`.
    """
    from ._iron.settings import Settings

    settings = Settings.inherited()
    if not settings or settings.hardware:
        raise UsageError("a sweep needs the simulated NPU; run the script with 'tileproof python', "
                         "and without --hardware")
    if processes is not None and processes < 1:
        raise ValueError("processes must be at least 1")
    if both := over.keys() & keywords.keys():
        raise TypeError(f"{', '.join(sorted(both))} is both given and swept")
    choices = [dict(zip(over, values)) for values in itertools.product(*over.values())]
    calls = [functools.partial(function, *arguments, **keywords, **each) for each in choices]
    sys.stdout.flush()
    sys.stderr.flush()
    outcomes = sorted(_outcomes(calls, processes or len(os.sched_getaffinity(0))),
                      key=lambda each: each[0])
    trials = [Trial(choices[number], profile, reason) for number, profile, reason in outcomes]
    return Sweep(tuple(sorted((each for each in trials if each.profile), key=_microseconds)),
                 tuple(each for each in trials if not each.profile))
