from ..dialects._aie_ops_gen import Op


class Kernel:
    """It takes objects of so many `int`s."""

    def __init__(self, name, object_file_name, sizes):
        self._name, self.object_file_name = name, object_file_name
        self.signature = "(" + ", ".join(f"memref<{size}xi32>" for size in sizes) + ")"

    def resolve(self):
        Op["func.func"](f'private @"{self._name}"{self.signature} '
                        f'attributes {{link_with = "{self.object_file_name}"}}')

    def __call__(self, *objects):
        Op["func.call"](f'@"{self._name}"({", ".join(map(str, objects))}) : {self.signature} -> ()')


class ExternalFunction(Kernel):
    _instances = []

    def __init__(self, name, sizes, source_file=None, source_string=None, include_dirs=(),
                 compile_flags=(), symbol_prefix=None):
        symbol = f"{symbol_prefix}_{name}" if symbol_prefix else name
        super().__init__(symbol, f"{symbol}.o", sizes)
        self._original_name = name
        self._source_file, self._source_string = source_file, source_string
        self._include_dirs, self._compile_flags = include_dirs, compile_flags
        self._instances.append(self)
