# The precompiled headers: SupportHeaders for the libraries without MLIR, and
# MlirHeaders for the rest. A change of a header here rebuilds all its users.

# tileproof_headers(NAME HEADER...)
function(tileproof_headers name)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/${name}.cpp)
  target_precompile_headers(${name} PRIVATE ${ARGN})
endfunction()

set(support_headers
  <algorithm> <deque> <functional> <map> <memory> <optional> <ranges> <set> <span>
  <string> <variant> <vector>
  <llvm/ADT/DenseMap.h>
  <llvm/ADT/STLExtras.h>
  <llvm/ADT/StringExtras.h>
  <llvm/Support/Error.h>
  <llvm/Support/FileSystem.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>
  <llvm/Support/raw_ostream.h>)
tileproof_headers(SupportHeaders ${support_headers})

tileproof_headers(MlirHeaders ${support_headers}
  <llvm/ADT/TypeSwitch.h>
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/IR/Builders.h>
  <mlir/IR/BuiltinOps.h>
  <mlir/IR/DialectImplementation.h>
  <mlir/IR/OpImplementation.h>
  <Dialect/IR/DmaOps.h>
  <Dialect/IR/FifoOps.h>
  <Dialect/IR/FirmwareOps.h>
  <Dialect/IR/RegisterOps.h>
  <Dialect/IR/RouteOps.h>
  <Dialect/IR/SequenceOps.h>
  <Dialect/IR/ShorthandOps.h>
  <Dialect/IR/TileOps.h>
  <Dialect/IR/TraceOps.h>)
