"""Stands for the real compilers, and says when they are reached."""

from pathlib import Path


def compile_cxx_core_function(source_path, target_arch, output_path, compile_args=None):
    print("the real Peano")


def compile_external_kernel(func, kernel_dir, target_arch):
    print("the real Peano")


def compile_mlir_module(mlir_module, insts_path=None, xclbin_path=None, work_dir=None,
                        options=None):
    print("the real aiecc")
    Path(work_dir, "aie.mlir").write_text(str(mlir_module))
    Path(xclbin_path).write_text("xclbin2")
    Path(insts_path).write_text("instructions")
