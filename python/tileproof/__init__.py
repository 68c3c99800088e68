"""Checks and runs designs for AMD's AI Engine arrays, with no hardware.

    device = tileproof.load("design.mlir", kernels=["scale.cc"])
    device(a, b)

`tileproof python` imports this package before pytest starts: PYTEST_DONT_REWRITE.
"""

from ._native import UsageError, version
from .capture import Capture, TraceUnit, read_capture
from .data import Comparison, Dump, Layout, Origin
from .design_info import Argument, DeviceOp, RuntimeSequence
from .device import Device
from .profile import Profile
from .report import DesignFault, Edit, Finding, Fix, Note, Place, Report, Undecided
from .session import Design, Session, check, load
from .sweeping import Sweep, Trial, sweep

__all__ = [
    "Argument", "Capture", "Comparison", "Design", "DesignFault", "Device", "DeviceOp", "Dump",
    "Edit", "Finding", "Fix", "Layout", "Note", "Origin", "Place", "Profile", "Report",
    "RuntimeSequence", "Session", "Sweep", "TraceUnit", "Trial", "Undecided", "UsageError",
    "check", "load", "read_capture", "sweep", "version",
]
