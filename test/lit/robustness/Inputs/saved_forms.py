"""Compares commands on the current folder's files, and on other forms of them."""

import json
import re
import subprocess
from pathlib import Path

FORMS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "blanks": lambda text: text.replace("\n", " \t\n") + "\n  ",
    "cut": lambda text: text.rstrip(),
}
# Each with the status that it is to have.
COMMANDS = {
    "check hangs.mlir --format=json": 1,
    "check hangs.mlir": 1,
    "check silenced.mlir --error=all": 0,
    "check fixed.mlir --rules=headroom.mlir": 0,
    "check kernel.visaasm --format=json": 1,
    "run fixed.mlir --kernel=add_rows.cc --out=1=-": 0,
    "host fixed.mlir --emit=-": 0,
    "opt fixed.mlir": 0,
    "trace summary capture.txt --design=scale.mlir": 0,
    "trace decode capture.txt --format=csv": 0,
    "trace registers scale.mlir": 0,
}


def published(file):
    """The findings that the language server gives for the file."""
    document = {"uri": f"file:///{file.name}", "version": 1, "text": file.read_bytes().decode()}
    with subprocess.Popen(["tileproof", "lsp"], stdin=-1, stdout=-1) as server:
        for message in (
            {"id": 1, "method": "initialize", "params": {}},
            {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        ):
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()
        for _ in range(2):
            length = int(server.stdout.readline().split()[1])
            answer = json.loads(server.stdout.read(length + 2))
    assert answer["params"]["diagnostics"]
    return answer["params"]["diagnostics"]


def results(folder):
    for command, status in COMMANDS.items():
        done = subprocess.run(["tileproof", *command.split()], cwd=folder, capture_output=True)
        assert done.returncode == status, (folder, done)
        # A quoted line has its own blanks.
        yield command, done.stdout, re.sub(rb"[ \t]+\n", b"\n", done.stderr)
    yield published(folder / "hangs.mlir")
    yield published(folder / "kernel.visaasm")


clean = list(results(Path.cwd()))
for name, change in FORMS.items():
    folder = Path.cwd().with_name(name)
    folder.mkdir()
    for file in Path.cwd().iterdir():
        (folder / file.name).write_bytes(change(file.read_text()).encode())
    for wanted, got in zip(clean, results(folder)):
        assert got == wanted, (name, wanted, got)
