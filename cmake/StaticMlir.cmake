# Finds MLIR 22 and makes its targets link LLVM's static archives. Debian's
# targets name libLLVM.so, whose loading takes longer than a whole check.

find_package(MLIR 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})

llvm_map_components_to_libnames(TILEPROOF_LLVM_LIBS
  support core analysis bitreader bitwriter irreader passes orcjit
  frontendopenmp nativecodegen ${LLVM_NATIVE_ARCH}asmparser)

# MLIR_ALL_LIBS leaves some out, and one mention of libLLVM.so is enough to link it.
get_directory_property(libraries IMPORTED_TARGETS)
list(FILTER libraries INCLUDE REGEX "^MLIR")
foreach(library IN LISTS libraries)
  get_target_property(needs ${library} INTERFACE_LINK_LIBRARIES)
  if("LLVM" IN_LIST needs)
    list(REMOVE_ITEM needs LLVM)
    set_target_properties(${library} PROPERTIES
      INTERFACE_LINK_LIBRARIES "${needs};${TILEPROOF_LLVM_LIBS}")
  endif()
endforeach()

# Nothing here uses LLVM's solver interface, so Z3 need not be installed.
get_target_property(needs LLVMSupport INTERFACE_LINK_LIBRARIES)
list(FILTER needs EXCLUDE REGEX "libz3")
# Nor need the libraries for compression, which not every Linux has.
find_library(TILEPROOF_ZLIB libz.a REQUIRED)
find_library(TILEPROOF_ZSTD libzstd.a REQUIRED)
list(TRANSFORM needs REPLACE "^ZLIB::.*" ${TILEPROOF_ZLIB})
list(TRANSFORM needs REPLACE "^zstd::.*" ${TILEPROOF_ZSTD})
set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES "${needs}")
