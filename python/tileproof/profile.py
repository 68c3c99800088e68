"""The timing model's prediction."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Profile:
    """`str` gives it as `--profile` prints it."""

    cycles: int
    bottleneck: str
    # All the figures, as `check --profile --format=json` has them.
    figures: dict[str, Any] = field(repr=False)
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


def read_profile(answer: dict[str, str]) -> Profile:
    figures = json.loads(answer["json"])
    return Profile(figures["cycles"], figures["bottleneck"], figures, answer["text"])
