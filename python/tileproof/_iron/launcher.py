"""Runs the user's interpreter, and gathers what the processes under it have found."""

from __future__ import annotations

import dataclasses
import itertools
import json
import os
import re
import signal
import subprocess
import sys
import tempfile

from .._native import UsageError, save
from . import results
from .settings import VARIABLE, Settings


def _prepended(variable: str, first: str, separator: str) -> str:
    return separator.join(filter(None, [first, os.environ.get(variable)]))


def _environment(settings: Settings, startup: str) -> dict[str, str]:
    added = {
        VARIABLE: json.dumps(dataclasses.asdict(settings)),
        "PYTHONPATH": _prepended("PYTHONPATH", startup, os.pathsep),
        "PYTEST_PLUGINS": _prepended("PYTEST_PLUGINS", "tileproof.pytest_plugin", ","),
        "NPU_CACHE_HOME": str(settings.iron_cache),
    }
    if not settings.hardware:
        added.update(NPU_RUNTIME="xrt", NPU2=str(int(settings.npu == "npu2")))
    return {**os.environ, **added}


def _anchor_paths(settings: Settings) -> None:
    """The script may change its working folder."""
    def anchored(text: str) -> str:
        return text and os.path.abspath(text)

    def anchored_source(text: str) -> str:
        target, mark, path = ("", "", text) if os.path.exists(text) else text.rpartition("=")
        return target + mark + anchored(path)

    options = settings.options
    kernels, profile = options["load"]["kernels"], options["session"]["profile"]
    kernels["sources"] = list(map(anchored_source, kernels["sources"]))
    kernels["folders"] = list(map(anchored, kernels["folders"]))
    for record, key in (options, "page"), (options, "trace"), (profile, "capture"):
        record[key] = anchored(record[key])
    load = options["load"]
    for key in "dumpFolder", "coverage":
        load[key] = anchored(load[key])
    for key in "dumps", "expected":
        load[key] = {name: anchored(path) for name, path in load[key].items()}
    settings.design, settings.saved_call = anchored(settings.design), anchored(settings.saved_call)


def _refuse_what_cannot_work(settings: Settings, arguments: list[str]) -> None:
    for flag in itertools.takewhile(lambda word: re.match("-[^mc]", word), arguments):
        if re.match("-[^XWmc]*[EIS]", flag):
            raise UsageError(f"with {flag}, Python would start without tileproof; leave it out")
    if folder := settings.saved_call:
        if settings.hardware:
            raise UsageError("--save-call needs a simulated call, so leave out --hardware")
        if os.path.lexists(folder):
            raise UsageError(f"--save-call: {settings.shown(folder)} exists; name a new folder")
        if not os.access(os.path.dirname(folder), os.W_OK):
            raise UsageError(f"--save-call: cannot make a folder in {os.path.dirname(folder)}")


def _run(command: list[str], environment: dict[str, str]) -> int:
    child = subprocess.Popen(command, env=environment, close_fds=False)
    # The terminal sends these to the child as well.
    for number in signal.SIGINT, signal.SIGQUIT:
        signal.signal(number, signal.SIG_IGN)
    for number in signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, lambda received, frame: child.send_signal(received))
    status = child.wait()
    return status if status >= 0 else 128 - status


def main(startup: str) -> int:
    """Takes the settings and the interpreter's arguments from tools/tileproof/PythonCommand.cpp."""
    given, arguments = json.loads(sys.argv[1]), sys.argv[2:]
    given["options"] = json.loads(given["options"])
    try:
        with tempfile.TemporaryDirectory(prefix="tileproof-") as scratch:
            settings = Settings(**given, start=os.getcwd(), scratch=scratch)
            _anchor_paths(settings)
            _refuse_what_cannot_work(settings, arguments)
            status = _run([sys.executable, *arguments], _environment(settings, startup))
            if settings.sarif:
                save(settings.sarif, results.merged_sarif(settings).encode())
            if settings.saved_call:
                results.deliver_saved_call(settings)
            return status if status > 128 else results.exit_status(settings) or status
    except (UsageError, OSError) as error:
        print(f"tileproof: error: {error}", file=sys.stderr)
        return results.USAGE
