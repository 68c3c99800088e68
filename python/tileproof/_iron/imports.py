"""Changes modules as they are imported, before any importer binds their names."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

Action = Callable[[ModuleType], None]


class ImportHook:
    """A finder for `sys.meta_path`.

    `substitutes` fill the modules that they name. Any other module of `package` is
    shown to `imported` once it has run. `settled` follows when none is still running.
    """

    def __init__(self, package: str, substitutes: Mapping[str, Action], imported: Action,
                 settled: Callable[[], None]) -> None:
        self._package = package
        self._substitutes = substitutes
        self._imported = imported
        self._settled = settled
        self._running = threading.local()

    def find_spec(self, name: str, path: Sequence[str] | None,
                  target: ModuleType | None = None) -> ModuleSpec | None:
        if name in self._substitutes:
            loader: Any = _Loader(None, self._substitutes[name])
            return ModuleSpec(name, loader)
        if name.partition(".")[0] != self._package:
            return None
        for finder in sys.meta_path:
            if finder is not self and (spec := finder.find_spec(name, path, target)):
                if spec.loader:
                    loader = _Loader(spec.loader, self._run)
                    spec.loader = loader
                return spec
        return None

    def _run(self, module: ModuleType) -> None:
        spec: Any = module.__spec__
        module.__loader__ = spec.loader = spec.loader.original
        depth = getattr(self._running, "depth", 0)
        self._running.depth = depth + 1
        try:
            spec.loader.exec_module(module)
            self._imported(module)
            if depth == 0:
                self._settled()
        finally:
            self._running.depth = depth


class _Loader:
    def __init__(self, original: Any, run: Action) -> None:
        self.original = original
        self.exec_module = run

    def create_module(self, spec: ModuleSpec) -> Any:
        return self.original.create_module(spec) if self.original else None

    def __getattr__(self, name: str) -> Any:
        return getattr(self.original, name)
