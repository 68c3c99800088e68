"""Builds the wheel for pip (PEP 517), with CMake and no other Python package.

The wheel's package is the folder that `cmake --install` fills, with the Python
files at its top. The setting `build-dir` names the build folder, and the variable
CMAKE_ARGS adds options for one that is new.
"""

from __future__ import annotations

import base64
import csv
import hashlib
import io
import os
import platform
import re
import shlex
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
# The wheel needs the glibc that it was built with, and no library beyond manylinux's.
TAG = f"py3-none-manylinux_{platform.libc_ver()[1].replace('.', '_')}_{platform.machine()}"
ENTRY_POINTS = """\
[console_scripts]
tileproof = tileproof._command:main

[pytest11]
tileproof.pytest_plugin = tileproof.pytest_plugin
"""


def _found(file: str, pattern: str) -> str:
    return str(re.findall(pattern, (SOURCE / file).read_text("utf-8"), re.DOTALL)[0])


def _version() -> str:
    return _found("CMakeLists.txt", r"project\(tileproof VERSION (\S+)")


def _metadata() -> str:
    return f"""\
Metadata-Version: 2.1
Name: tileproof
Version: {_version()}
Summary: Checks and runs designs for AMD's AI Engine arrays, with no hardware
License: Apache-2.0 WITH LLVM-exception
Requires-Python: >=3.10
Provides-Extra: numpy
Requires-Dist: numpy; extra == "numpy"
Description-Content-Type: text/markdown

{(SOURCE / "README.md").read_text("utf-8")}"""


def _install(build: Path, prefix: Path) -> None:
    if not (build / "build.ninja").exists():
        try:
            subprocess.run(["cmake", "-G", "Ninja", "-S", SOURCE, "-B", build,
                            "-DTILEPROOF_TESTS=OFF",
                            *shlex.split(os.environ.get("CMAKE_ARGS", ""))], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            packages = _found("Makefile", r"BUILD_PACKAGES = (.*?[^\\])\n").replace("\\", "")
            sys.exit(f"{error}\nOn Debian 12, this installs what the build needs:\n"
                     f"  sudo apt-get install {' '.join(packages.split())}")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    subprocess.run(["cmake", "--build", build, "-j", jobs, "--target", "product"], check=True)
    subprocess.run(["cmake", "--install", build, "--strip", "--prefix", prefix], check=True,
                   stdout=subprocess.DEVNULL)


def _members(prefix: Path, info: str) -> Iterator[tuple[str, bytes, int]]:
    package = prefix / "share/tileproof/python/tileproof"
    for path in sorted(prefix.rglob("*")):
        # A wheel can hold no link, and this one is too large to copy.
        if path.is_file() and path.name != "libtileproof.so":
            name = path.relative_to(package if path.is_relative_to(package) else prefix)
            yield f"tileproof/{name}", path.read_bytes(), path.stat().st_mode
    for file, text in {
        "LICENSE": (SOURCE / "LICENSE").read_text("utf-8"),
        "NOTICE": (SOURCE / "NOTICE").read_text("utf-8"),
        "METADATA": _metadata(),
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: tileproof\nRoot-Is-Purelib: false\nTag: {TAG}\n",
        "entry_points.txt": ENTRY_POINTS,
    }.items():
        yield f"{info}/{file}", text.encode(), 0o100644


def build_wheel(wheel_directory: str, config_settings: dict[str, str] | None = None,
                metadata_directory: str | None = None) -> str:
    name = f"tileproof-{_version()}-{TAG}.whl"
    info = f"tileproof-{_version()}.dist-info"
    record = io.StringIO()
    with tempfile.TemporaryDirectory(dir=wheel_directory) as folder:
        prefix = Path(folder, "prefix").absolute()
        _install(SOURCE / (config_settings or {}).get("build-dir", "build-wheel"), prefix)
        with zipfile.ZipFile(Path(folder, name), "w") as wheel:
            def add(member: str, contents: bytes, mode: int) -> None:
                entry = zipfile.ZipInfo(member)
                entry.external_attr = mode << 16
                wheel.writestr(entry, contents, zipfile.ZIP_DEFLATED, compresslevel=3)

            for member, contents, mode in _members(prefix, info):
                add(member, contents, mode)
                digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=")
                csv.writer(record).writerow([member, f"sha256={digest.decode()}", len(contents)])
            csv.writer(record).writerow([f"{info}/RECORD", "", ""])
            add(f"{info}/RECORD", record.getvalue().encode(), 0o100644)
        os.replace(Path(folder, name), Path(wheel_directory, name))
    return name


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    top = f"tileproof-{_version()}"
    files = subprocess.check_output(["git", "-C", SOURCE, "ls-files", "-z"], text=True)
    with tarfile.open(Path(sdist_directory, f"{top}.tar.gz"), "w:gz") as archive:
        for file in filter(None, files.split("\0")):
            archive.add(SOURCE / file, f"{top}/{file}")
        entry = tarfile.TarInfo(f"{top}/PKG-INFO")
        entry.size = len(_metadata().encode())
        archive.addfile(entry, io.BytesIO(_metadata().encode()))
    return f"{top}.tar.gz"


if __name__ == "__main__":
    # build_backend.py BUILD FOLDER
    print(Path(sys.argv[2], build_wheel(sys.argv[2], {"build-dir": os.path.abspath(sys.argv[1])})))
