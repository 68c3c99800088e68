# tileproof_library(NAME SOURCES file... [USES target...] [MLIR_HEADERS] [HOT])
#
# Declares the static library Tileproof<NAME>. MLIR_HEADERS gives it the shared
# precompiled header of MLIR's IR classes. HOT is for inner loops that call from
# file to file: it lets the linker inline those calls.

include_directories(${PROJECT_SOURCE_DIR}/src)
# What mlir-tblgen generates is held to MLIR's warnings, not ours.
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/src)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/MlirHeaders.cpp CONTENT "")
add_library(MlirHeaders OBJECT ${PROJECT_BINARY_DIR}/MlirHeaders.cpp)
target_precompile_headers(MlirHeaders PRIVATE
  <llvm/ADT/TypeSwitch.h>
  <llvm/Support/FormatVariadic.h>
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/IR/Builders.h>
  <mlir/IR/BuiltinOps.h>
  <mlir/IR/DialectImplementation.h>
  <mlir/IR/OpImplementation.h>)

function(tileproof_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MLIR_HEADERS;HOT" "" "SOURCES;USES")
  add_library(Tileproof${name} STATIC ${arg_SOURCES})
  target_link_libraries(Tileproof${name} PUBLIC ${arg_USES})
  if(arg_MLIR_HEADERS)
    target_precompile_headers(Tileproof${name} REUSE_FROM MlirHeaders)
  endif()
  if(arg_HOT AND NOT TILEPROOF_SANITIZE)
    target_compile_options(Tileproof${name} PRIVATE -flto=thin)
  endif()
endfunction()
