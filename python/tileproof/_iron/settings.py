"""The options of `tileproof python`, as the processes under it inherit them."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from pathlib import Path

from .._options import Options

VARIABLE = "TILEPROOF_PYTHON_SETTINGS"


@dataclass
class Settings:
    options: Options
    npu: str
    hardware: bool
    # Each of these paths may be empty.
    design: str
    sarif: str
    saved_call: str
    # Where the command was started, and a folder that lasts as long as it runs.
    start: str
    scratch: str

    @staticmethod
    def inherited() -> Settings | None:
        text = os.environ.get(VARIABLE)
        return Settings(**json.loads(text)) if text else None

    @property
    def iron_cache(self) -> Path:
        """A hit in IRON's cache skips the user's function, so every command starts with none."""
        return Path(self.scratch, "cache")

    def shown(self, path: str) -> str:
        """A file as findings name it."""
        return os.path.relpath(path, self.start) if Path(path).is_relative_to(self.start) else path
