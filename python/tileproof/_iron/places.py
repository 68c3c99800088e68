"""Gives each op the place in the user's Python that it comes from.

IRON emits most ops long after the user's call that asked for them, and prints
its modules without locations. lib/Driver/Python/Origins.h reads the ones made here.
"""

from __future__ import annotations

import contextlib
import functools
import itertools
import linecache
import sys
from collections.abc import Callable, Iterator
from types import FrameType, ModuleType
from typing import Any, NamedTuple

_NOT_THE_USERS = {"aie", "tileproof", "pytest", "_pytest", "pluggy", *sys.stdlib_module_names}
_ATTRIBUTE = "_tileproof_place"
_MOST_MODULES = 64
# The methods that emit the ops of an object, and their variable that holds it.
_EMITTERS = {"resolve": "self", "resolve_tile": "tile"}


class Place(NamedTuple):
    file: str
    line: int
    column: int


# The located text of the modules that were built last, by their plain text.
_modules: dict[str, str] = {}
# Those that a place has been in.
known_files: set[str] = set()


def is_users(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] not in _NOT_THE_USERS


@functools.lru_cache(maxsize=4096)
def _place_in(file: str, code: Any, instruction: int, line: int) -> Place:
    known_files.add(file)
    column = None
    if sys.version_info >= (3, 11):
        first, _, start, _ = next(itertools.islice(code.co_positions(), instruction // 2, None))
        column = start if first == line else None
    if column is None:
        text = linecache.getline(file, line)
        column = len(text) - len(text.lstrip())
    return Place(file, line, column + 1)


def place_of(thing: object) -> Place | None:
    """Where an object of IRON was made."""
    place: Place | None = getattr(thing, "__dict__", {}).get(_ATTRIBUTE)
    return place


def _origin() -> tuple[Place | None, Any]:
    """The user's innermost frame, unless an object of IRON is emitting its ops inside that."""
    frame: FrameType | None = sys._getframe(2)
    while frame:
        if is_users(frame):
            code = frame.f_code
            return _place_in(code.co_filename, code, frame.f_lasti, frame.f_lineno), None
        if variable := _EMITTERS.get(frame.f_code.co_name):
            emitter = frame.f_locals.get(variable)
            if place := place_of(emitter):
                return place, emitter
        frame = frame.f_back
    return None, None


def _location(op: str, first_argument: Any) -> Any:
    location = sys.modules["aie.ir"].Location
    # A wait is asked for by the `fill` or `drain` that it waits for.
    if op in ("aiex.dma_await_task", "aiex.dma_free_task"):
        # The owner of a task that a loop carries is a block, which has no location.
        if found := getattr(getattr(first_argument, "owner", first_argument), "location", None):
            return found
    place, emitter = _origin()
    if place is None:
        return None
    own = location.file(*place)
    if op == "aie.core" and (name := getattr(getattr(emitter, "core_fn", None), "__name__", "")):
        return location.name(name, own)
    if op == "aie.objectfifo" and hasattr(emitter, "_prod") and hasattr(emitter, "_cons"):
        ends = map(place_of, [emitter._prod, *emitter._cons])
        return location.fused([own, *(location.name(str(number), location.file(*end))
                                      for number, end in enumerate(ends) if end)])
    return own


def _own_classes(module: ModuleType) -> list[Any]:
    return [each for each in vars(module).values() if isinstance(each, type)
            and each.__module__ == module.__name__ and "__init__" in vars(each)]


def locate_ops(module: ModuleType) -> None:
    """For a module of generated ops. Each of their constructors takes `loc`."""
    def located(construct: Callable[..., None], op: str) -> Callable[..., None]:
        @functools.wraps(construct)
        def wrapper(self: object, /, *arguments: Any, loc: Any = None, **keywords: Any) -> None:
            first = arguments[0] if arguments else keywords.get("task")
            # Outside any MLIR context, only the caller's own location can serve.
            with contextlib.suppress(RuntimeError):
                loc = _location(op, first) or loc
            construct(self, *arguments, loc=loc, **keywords)
        return wrapper

    for each in _own_classes(module):
        if hasattr(each, "OPERATION_NAME"):
            each.__init__ = located(each.__init__, each.OPERATION_NAME)


def remember_constructors(module: ModuleType) -> None:
    """For a module of IRON. What has ops later is a tile, or has the method `resolve`."""
    def remembered(construct: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(construct)
        def wrapper(self: object, /, *arguments: Any, **keywords: Any) -> None:
            getattr(self, "__dict__", {}).setdefault(_ATTRIBUTE, _origin()[0])
            construct(self, *arguments, **keywords)
        return wrapper

    for each in _own_classes(module):
        has_ops = hasattr(each, "resolve") or each.__name__ == "Tile"
        if has_ops and not getattr(each, "_is_protocol", False):
            each.__init__ = remembered(each.__init__)


def _located(module: Any) -> str:
    return str(module.operation.get_asm(enable_debug_info=True))


def remember_modules(module_context: Callable[..., Any]) -> Callable[..., Any]:
    """For `mlir_mod_ctx`, in which every design is built."""
    @contextlib.contextmanager
    def wrapper(*arguments: Any, **keywords: Any) -> Iterator[Any]:
        with module_context(*arguments, **keywords) as context:
            yield context
            if len(context.module.body.operations) > 0:
                plain = str(context.module)
                _modules.pop(plain, None)
                _modules[plain] = _located(context.module)
                if len(_modules) > _MOST_MODULES:
                    del _modules[next(iter(_modules))]

    return functools.wraps(module_context)(wrapper)


def located_text(module: Any) -> str:
    """The text of a module that IRON compiles, with the locations that it had as it was built."""
    plain = str(module)
    if plain in _modules:
        return _modules[plain]
    if isinstance(module, str):
        return plain
    # The jit prints and parses its module, which need not give the same text.
    for text, located in reversed(_modules.items()):
        if str(type(module).parse(text, module.context)) == plain:
            return located
    return _located(module)
