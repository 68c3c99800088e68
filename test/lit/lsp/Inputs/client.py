"""client.py PIPE

Speaks the protocol to the real server, as an editor would.
"""

import json
import subprocess
import sys
import unittest
from pathlib import Path

PIPE = Path(sys.argv.pop()).read_text()
STARVED = PIPE.replace("1, 4096][0, 0, 0, 1]) {id = 0", "1, 2048][0, 0, 0, 1]) {id = 0")
TRACED = """aie.device(npu2) {
  %mem = aie.tile(0, 1)
  %tile = aie.tile(0, 2)
  aie.trace @a(%tile) {
    aie.trace.event<"LOCK_STALL">
  }
  aie.trace @b(%mem) {
    aie.trace.event<"DMA_
"""
WRITES = """aie.device(npu2) {
  aie.runtime_sequence() {
    aiex.npu.write32 {address = 0x1D214 : ui32, column = 1 : i32, row = 0 : i32, value = 0 : ui32}
    %start = arith.constant 0x2340D0 : i32
    aiex.npu.write32(%start, %start) : i32, i32
  }
}
"""


def example(rule, kind="faulty"):
    return subprocess.check_output(["tileproof", "explain", rule, f"--example={kind}"], text=True)


class Protocol(unittest.TestCase):
    def setUp(self):
        command = ["tileproof", "lsp", "--budget=100000"]
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.version = 0
        self.uri = "untitled:design"
        self.published = []
        self.assertTrue(self.ask("initialize")["capabilities"]["hoverProvider"])
        self.send(method="initialized", params={})

    def tearDown(self):
        self.ask("shutdown")
        self.send(method="exit")
        self.server.communicate()
        self.assertEqual(self.server.returncode, 0)

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self):
        length = int(self.server.stdout.readline().split()[1])
        self.server.stdout.readline()
        message = json.loads(self.server.stdout.read(length))
        if "method" in message:
            self.published.append(message["params"])
        return message

    def ask(self, method, **params):
        self.send(id=1, method=method, params={"textDocument": {"uri": self.uri}, **params})
        while "id" not in (message := self.receive()):
            pass
        return message["result"]

    def edit(self, text):
        self.text = text
        self.version += 1
        name = {"uri": self.uri, "version": self.version}
        if self.version == 1:
            self.send(method="textDocument/didOpen", params={"textDocument": name | {"text": text}})
        else:
            change = {"textDocument": name, "contentChanges": [{"text": text}]}
            self.send(method="textDocument/didChange", params=change)

    def findings(self):
        while not self.published or self.published[-1]["version"] != self.version:
            self.receive()
        return self.published[-1]["diagnostics"]

    def place(self, marked):
        """The position of the | in a piece of the text."""
        before = self.text[: self.text.index(marked.replace("|", "")) + marked.index("|")]
        *lines, last = before.split("\n")
        return {"line": len(lines), "character": len(last.encode("utf-16-le")) // 2}

    def at(self, request, marked):
        return self.ask(f"textDocument/{request}", position=self.place(marked))

    def hover(self, marked):
        return self.at("hover", marked)["contents"]["value"]

    def assert_defined(self, use, definition):
        self.assertEqual(self.at("definition", use)["range"]["start"], self.place(definition))

    def test_findings_follow_edits(self):
        self.edit(STARVED)
        [finding] = self.findings()
        self.assertEqual((finding["code"], finding["severity"]), ("fifo-starved", 1))
        self.assertEqual(finding["range"]["start"], self.place("|aiex.npu.dma_wait"))
        related = [each["location"]["range"]["start"] for each in finding["relatedInformation"]]
        self.assertIn(self.place("|aie.objectfifo.acquire @in"), related)
        self.edit(PIPE)
        self.assertEqual(self.findings(), [])

    def test_columns_count_utf16(self):
        self.edit('aie.device(npu2) {\n%a = aie.tile(0, 2) {my.x = "é😀"} %b = aie.tile(9, 9)\n}')
        self.assertEqual(self.findings()[0]["range"]["start"], self.place("|aie.tile(9"))

    def test_many_findings_are_cut_but_errors_kept(self):
        warned = (f"%b{n} = aie.buffer(%t) {{adress = 0}} : memref<1xi32>" for n in range(1200))
        lines = ["aie.device(npu2) {", "%t = aie.tile(0, 1)", *warned, "%u = aie.tile(9, 9) }"]
        self.edit("\n".join(lines))
        *shown, last = self.findings()
        self.assertEqual([each["severity"] for each in shown], [1] + [2] * 999)
        self.assertIn("there are more findings", last["message"])

    def test_design_on_one_line(self):
        self.edit('aie.device(npu2) { %t = aie.tile(0, 1) %a = aie.lock(%t) {inti = 1 : i32} '
                  + " " * 2000 + '%b = aie.lock(%t) {x = "é😀", inti = 1 : i32} }')
        fixes = self.ask("textDocument/codeAction", range=self.findings()[0]["range"])
        [change] = fixes[1]["edit"]["changes"][self.uri]
        self.assertEqual(change["range"]["start"], self.place('😀", |inti'))
        self.assert_defined("lock(%|t)", "|%t = ")

    def test_half_typed_files(self):
        for length in range(0, len(PIPE) - 2, 97):
            self.edit(PIPE[:length])
            end = {"line": self.text.count("\n"), "character": 9999}
            for request in ("hover", "definition", "completion"):
                self.ask(f"textDocument/{request}", position=end)
            self.assertEqual(self.findings()[0]["code"], "syntax")

    def test_slow_check_blocks_nothing(self):
        self.edit(PIPE.replace("4096", "1073741824").replace("256", "1"))
        self.assert_defined("symbol = @o|ut", "objectfifo |@out")
        self.edit(PIPE)
        self.assertEqual(self.findings(), [])
        self.assertEqual(len(self.published), 1)

    def assert_quick_fix_cures(self, text):
        self.edit(text)
        [finding] = self.findings()
        action, *_ = self.ask("textDocument/codeAction", range=finding["range"])
        [change] = action["edit"]["changes"][self.uri]
        start, end = change["range"]["start"], change["range"]["end"]
        lines = self.text.split("\n")
        line = lines[start["line"]]
        lines[start["line"]] = (
            line[: start["character"]] + change["newText"] + line[end["character"]:]
        )
        self.edit("\n".join(lines))
        self.assertEqual(self.findings(), [])

    def test_quick_fixes(self):
        self.assert_quick_fix_cures(example("misspelt-attribute"))
        self.assert_quick_fix_cures(STARVED)
        self.assertEqual(self.text, PIPE)

    def test_hover(self):
        self.edit(PIPE)
        self.assertIn("a pool of 2 on core tile (0, 2)", self.hover("acquire @i|n"))
        self.assertIn("5120 of 65536 bytes", self.hover("aie.core(%ti|le)"))
        self.assertIsNone(self.at("hover", "arith.ad|di"))
        self.edit(TRACED)
        self.assertEqual(self.hover("LOCK_|STALL"), "LOCK_STALL is event 26 of a core of npu2")
        self.edit(WRITES)
        self.assertIn("shim tile (1, 0): the task queue of MM2S 0", self.hover("0x1D|214"))
        self.assertIn("core tile (0, 2): a trace unit's mode", self.hover("write32(%st|art"))

    def test_definitions(self):
        self.edit(PIPE)
        self.assert_defined("memref.load %|x", "|%x = ")
        self.assert_defined("%y[%|i]", "for |%i")
        self.assert_defined("memcpy_nd(%|b", ", |%b :")
        self.assert_defined("[@f|ar]", "objectfifo |@far")

    def test_completion(self):
        self.edit(TRACED)
        labels = [item["label"] for item in self.at("completion", '"DMA_|')["items"]]
        self.assertIn("DMA_S2MM_SEL0_START_TASK", labels)
        self.assertNotIn("LOCK_STALL", labels)
        self.assertEqual(self.at("completion", "aie.tile(|0, 1")["items"], [])

    def test_visa(self):
        self.uri = "file:///kernel.visaasm"
        self.edit(example("visa-region-overrun"))
        self.assertEqual([each["code"] for each in self.findings()], ["visa-region-overrun"])
        self.edit(".kernel k\n.decl A v_type=G type=d num_elts=8\nmov (M1, 8) A(0,0)<1> 0:d\n")
        self.assert_defined("8) |A(", ".decl |A")
        self.assertIn("num_elts=8", self.hover("8) |A("))
        self.assertIn("not checked", self.findings()[0]["message"])


unittest.main()
