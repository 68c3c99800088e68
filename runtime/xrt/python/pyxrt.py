"""XRT's Python interface, on tileproof's simulated NPU.

`tileproof xrt DESIGN PROGRAM.py` puts this module on the path. The names are XRT's.
"""

from __future__ import annotations

import ctypes
import enum
import importlib
import operator
import os
import sys
from typing import Any, Callable, NamedTuple

_library = ctypes.CDLL(
    os.path.join(os.path.dirname(os.path.abspath(__file__)), "../lib/libxrt_coreutil.so.2"))
_Words = ctypes.c_int64 * 4


class _Object:
    """Owns one of the library's objects."""

    _handle = 0

    def __del__(self, call: Any = _library.tileproof_pyxrt_call, words: Any = _Words) -> None:
        # The defaults last while the interpreter shuts down.
        if self._handle:
            call(b"drop", words(self._handle))

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"tileproof's pyxrt has no {type(self).__name__}.{name}")

    @classmethod
    def _owning(cls, handle: int) -> Any:
        made = cls.__new__(cls)
        made._handle = handle
        return made


def _call(name: str, *arguments: Any) -> int:
    words, texts = _Words(), []
    for index, argument in enumerate(arguments):
        if isinstance(argument, _Object):
            if not argument._handle:
                raise RuntimeError(f"this {type(argument).__name__} is empty")
            words[index] = argument._handle
        elif isinstance(argument, (str, os.PathLike)):
            texts.append(ctypes.create_string_buffer(os.fsencode(argument)))
            words[index] = ctypes.addressof(texts[-1])
        else:
            words[index] = operator.index(argument)
    failure = _library.tileproof_pyxrt_call(name.encode(), words)
    if failure:
        raise (IndexError if failure == 1 else RuntimeError)(_text(words[0]))
    return int(words[0])


def _text(address: int) -> str:
    return os.fsdecode(ctypes.string_at(address))


def _expect(value: object, kind: type) -> Any:
    if not isinstance(value, kind):
        raise TypeError(f"expected a {kind.__name__}, and not a {type(value).__name__}")
    return value


def _note_caller() -> None:
    """Findings name the innermost line that is in neither this module nor a package."""
    frame = sys._getframe(1)
    while frame.f_back and (frame.f_code.co_filename == __file__
                            or "-packages/" in frame.f_code.co_filename
                            or frame.f_globals.get("__name__", "").startswith("aie.")):
        frame = frame.f_back
    _call("caller", f"{frame.f_code.co_filename}:{frame.f_lineno}")


class _Named(enum.IntEnum):
    def __str__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class xclBOSyncDirection(_Named):
    XCL_BO_SYNC_BO_TO_DEVICE = 0
    XCL_BO_SYNC_BO_FROM_DEVICE = 1


class ert_cmd_state(_Named):
    ERT_CMD_STATE_NEW = 1
    ERT_CMD_STATE_QUEUED = 2
    ERT_CMD_STATE_RUNNING = 3
    ERT_CMD_STATE_COMPLETED = 4
    ERT_CMD_STATE_ERROR = 5
    ERT_CMD_STATE_ABORT = 6
    ERT_CMD_STATE_SUBMITTED = 7
    ERT_CMD_STATE_TIMEOUT = 8
    ERT_CMD_STATE_NORESPONSE = 9


class xrt_info_device:
    bdf = "device.bdf"
    name = "device.name"


class uuid:
    def __init__(self, text: str) -> None:
        self._text = text

    def to_string(self) -> str:
        return self._text


class xclbin(_Object):
    class xclbinkernel(NamedTuple):
        name: str
        arguments: int

        def get_name(self) -> str:
            return self.name

        def get_num_args(self) -> int:
            return self.arguments

    def __init__(self, path: str | None = None) -> None:
        if path is not None:
            self._handle = _call("xclbin", os.fspath(path))

    def get_uuid(self) -> uuid:
        return uuid(_text(_call("xclbin.uuid", self)))

    def get_kernels(self) -> list[xclbin.xclbinkernel]:
        return [
            self.xclbinkernel(_text(_call("xclbin.name", self, index)),
                              _call("xclbin.arguments", self, index))
            for index in range(_call("xclbin.count", self))
        ]


class elf(_Object):
    def __init__(self, source: str | bytes, size: int | None = None) -> None:
        if size is None:
            self._handle = _call("elf", os.fsdecode(source))
        else:
            copy = ctypes.create_string_buffer(bytes(_expect(source, bytes)), size + 1)
            self._handle = _call("elf.of", ctypes.addressof(copy), size)


class module:
    def __init__(self, instructions: elf) -> None:
        self._elf: elf = _expect(instructions, elf)


class device(_Object):
    def __init__(self, which: int | str | None = None) -> None:
        if which is not None:
            self._handle = _call("device.at" if isinstance(which, str) else "device", which)

    def get_info(self, what: str) -> str:
        return _text(_call(what, self))

    def register_xclbin(self, image: xclbin) -> uuid:
        _call("device.register_xclbin", self, _expect(image, xclbin))
        return image.get_uuid()

    def load_xclbin(self, image: xclbin | str) -> None:
        _call("device.load_xclbin", self)

    def get_xclbin_uuid(self) -> uuid:
        return uuid(_text(_call("device.uuid", self)))


def enumerate_devices() -> int:
    return 1


class hw_context(_Object):
    class access_mode(_Named):
        exclusive = 0
        shared = 1

    def __init__(self, npu: device | None = None, image: uuid | xclbin | elf | str = "",
                 wishes: object = None) -> None:
        if npu is None:
            return
        self._device: device = _expect(npu, device)
        if isinstance(image, elf):
            self._handle = _call("context.elf", npu, image)
            return
        if isinstance(image, (str, xclbin)):
            image = npu.register_xclbin(xclbin(image) if isinstance(image, str) else image)
        self._handle = _call("context", npu, _expect(image, uuid).to_string())

    def get_device(self) -> device:
        return self._device

    def get_xclbin(self) -> xclbin:
        image: xclbin = xclbin._owning(_call("context.xclbin", self))
        return image

    def get_xclbin_uuid(self) -> uuid:
        return self.get_xclbin().get_uuid()


class bo(_Object):
    class flags(_Named):
        normal = 0
        cacheable = 1 << 24
        svm = 1 << 27
        device_only = 1 << 28
        host_only = 1 << 29
        p2p = 1 << 30

    normal, cacheable, svm = flags.normal, flags.cacheable, flags.svm
    device_only, host_only, p2p = flags.device_only, flags.host_only, flags.p2p

    def __init__(self, owner: device | hw_context | bo, size: int, *rest: int) -> None:
        """Takes (device or context, size, flags, group), or (parent, size, offset)."""
        if size < 0:
            raise TypeError("a buffer's size cannot be negative")
        if isinstance(owner, bo):
            self._handle = _call("bo.part", owner, size, *rest)
        else:
            _expect(owner, _Object)
            kind, group = rest if len(rest) == 2 else (self.normal, *rest)
            self._handle = _call("bo", size, kind, group, 0)

    def size(self) -> int:
        return _call("bo.size", self)

    def address(self) -> int:
        return _call("bo.address", self)

    def map(self) -> memoryview:
        memory = (ctypes.c_uint8 * self.size()).from_address(_call("bo.map", self))
        # The view keeps the memory alive.
        setattr(memory, "owner", self)
        return memoryview(memory).cast("B")

    def sync(self, direction: xclBOSyncDirection, size: int | None = None,
             offset: int = 0) -> None:
        _call("bo.sync", self, direction, self.size() if size is None else size, offset)

    def write(self, data: Any, offset: int) -> None:
        copy = memoryview(data).tobytes()
        address = ctypes.cast(ctypes.c_char_p(copy), ctypes.c_void_p).value
        _call("bo.write", self, address or 0, len(copy), offset)

    def read(self, size: int, offset: int) -> Any:
        """Gives a NumPy array of int8."""
        numpy = importlib.import_module("numpy")
        array = numpy.empty(size, numpy.int8)
        _note_caller()
        _call("bo.read", self, array.ctypes.data, size, offset)
        return array


class run(_Object):
    def __init__(self, started: kernel | None = None) -> None:
        self._callbacks: list[Callable[[], object]] = []
        if started is not None:
            self._handle = _call("run", _expect(started, kernel))

    def set_arg(self, index: int, value: bo | int) -> None:
        if isinstance(value, bo):
            _call("run.buffer", self, index, value)
        else:
            _call("run.number", self, index, operator.index(value))

    def get_ctrl_scratchpad_bo(self) -> bo:
        scratchpad: bo = bo._owning(_call("run.scratchpad", self))
        return scratchpad

    def add_callback(self, state: ert_cmd_state, call: Callable[..., object],
                     data: object = None) -> None:
        self._callbacks.append(lambda: call(self, self.state(), data))

    def start(self) -> None:
        _note_caller()
        _call("run.start", self)
        for callback in self._callbacks:
            callback()

    def state(self) -> ert_cmd_state:
        return ert_cmd_state(_call("run.state", self))

    def wait(self, limit: object = None) -> ert_cmd_state:
        return self.state()

    def wait2(self, limit: object = None) -> None:
        _call("run.wait2", self)


class kernel(_Object):
    class cu_access_mode(_Named):
        exclusive = 0
        shared = 1
        none = 2

    exclusive, shared, none = cu_access_mode.exclusive, cu_access_mode.shared, cu_access_mode.none

    def __init__(self, owner: hw_context | device, *rest: Any) -> None:
        """Takes (context, name), or (device, uuid, name)."""
        if isinstance(owner, device):
            owner, rest = hw_context(owner, rest[0]), rest[1:]
        self._handle = _call("kernel", _expect(owner, hw_context), _expect(rest[0], str))

    def __call__(self, *arguments: object) -> run:
        started = run(self)
        for index, argument in enumerate(arguments):
            # As in XRT, anything else leaves its argument unset.
            if isinstance(argument, bo):
                started.set_arg(index, argument)
            elif hasattr(argument, "__index__") and not hasattr(argument, "__len__"):
                started.set_arg(index, argument.__index__())
        started.start()
        return started

    def group_id(self, argument: int) -> int:
        return _call("kernel.group_id", self, argument)


class runlist(_Object):
    def __init__(self, context: hw_context | None = None) -> None:
        if context is not None:
            self._handle = _call("runlist", _expect(context, hw_context))

    def add(self, added: run) -> None:
        _call("runlist.add", self, _expect(added, run))

    def execute(self) -> None:
        _note_caller()
        _call("runlist.execute", self)

    def wait(self, limit: object = None) -> None:
        _call("runlist.wait", self)


class _ExtBo(bo):
    class access_mode(enum.IntFlag):
        none = 0
        local = 0
        read = 1
        write = 2
        read_write = 3
        shared = 4
        process = 8
        hybrid = 16

    def __init__(self, owner: device | hw_context, size: int, mode: int = 0) -> None:
        super().__init__(owner, size, bo.host_only, 0)


class _ExtKernel(kernel):
    def __init__(self, context: hw_context, *rest: Any) -> None:
        """Takes (context, module, name), or (context, "DEVICE:SEQUENCE")."""
        _expect(context, hw_context)
        name = _expect(rest[-1], str)
        if len(rest) == 1:
            self._handle = _call("kernel.elf", context, name)
        else:
            self._handle = _call("kernel.module", context, _expect(rest[0], module)._elf, name)


class ext:
    bo = _ExtBo
    kernel = _ExtKernel


def __getattr__(name: str) -> Any:
    raise AttributeError(f"tileproof's pyxrt has no {name}")
