"""As much of MLIR's bindings as tileproof touches."""

import json

blocks = []


class Location(str):
    @staticmethod
    def file(name, line, column):
        escaped = "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:02X}"
                          for b in name.encode())
        return Location(f'"{escaped}":{line}:{column}')

    @staticmethod
    def name(name, child):
        return Location(f"{json.dumps(name)}({child})")

    @staticmethod
    def fused(locations):
        return Location(f"fused[{', '.join(locations)}]")


class Type:
    parse = str


class Operation:
    """`text` comes before its region, if it has one, and `tail` after."""

    count = 0

    def __init__(self, text, loc=None, result=False, tail=None):
        Operation.count += result
        self.value = f"%v{Operation.count}" if result else ""
        self.text = f"{self.value} = {text}" if result else text
        self.location, self.tail, self.operations = loc, tail, []
        if blocks:
            blocks[-1].operations.append(self)

    def __str__(self):
        return self.value

    def __enter__(self):
        blocks.append(self)
        return self

    def __exit__(self, *error):
        blocks.pop()

    def get_asm(self, enable_debug_info=False):
        text = self.text
        if self.tail is not None:
            inner = "".join(each.get_asm(enable_debug_info) for each in self.operations)
            text += f" {{\n{inner}}}{self.tail}"
        return text + (f" loc({self.location})\n" if enable_debug_info and self.location else "\n")


class Module:
    context = None

    def __init__(self):
        self.operation = self.body = Operation("module", tail="")

    def __str__(self):
        return self.operation.get_asm()

    @staticmethod
    def parse(text, context=None):
        """What is printed next differs a little from the text."""
        module = Module()
        module.operation.text, module.operation.tail = "// Parsed.\n" + text, None
        return module
