from ._aie_ops_gen import Op


def runtime_sequence(*types):
    def build(body):
        names = [f"%arg{number}" for number in range(len(types))]
        listed = ", ".join(f"{name}: {type}" for name, type in zip(names, types))
        with Op["aie.runtime_sequence"](f"({listed})", tail=""):
            body(*names)
    return build


def npu_write32(address, value, column, row):
    Op["aiex.npu.write32"](f"{{address = {address} : ui32, value = {value} : ui32, "
                           f"column = {column} : i32, row = {row} : i32}}")
