import contextlib
import types

from .. import ir


@contextlib.contextmanager
def mlir_mod_ctx():
    module = ir.Module()
    with module.body:
        yield types.SimpleNamespace(module=module)
