# The stand-in for XRT. Its folder has the layout of XRT's own, built or
# installed, and lies where no other program will take it for the real one.
set(root lib/tileproof/xrt)
set(built ${PROJECT_BINARY_DIR}/${root})
set(sources ${PROJECT_SOURCE_DIR}/runtime/xrt)

add_library(tileproof-xrt SHARED)
tileproof_batch(tileproof-xrt Buffers.cpp Devices.cpp Runs.cpp)
tileproof_batch(tileproof-xrt COLD PythonCalls.cpp)
target_include_directories(tileproof-xrt PUBLIC
  $<BUILD_INTERFACE:${sources}/include> $<BUILD_INTERFACE:${built}/include>
  $<INSTALL_INTERFACE:${root}/include>)
target_compile_features(tileproof-xrt INTERFACE cxx_std_17)
set_target_properties(tileproof-xrt PROPERTIES
  OUTPUT_NAME xrt_coreutil SOVERSION 2 EXPORT_NAME xrt)

add_library(tileproof-stand-ins MODULE)
tileproof_batch(tileproof-stand-ins StandIns.cpp)
target_compile_options(tileproof-stand-ins PRIVATE -fno-exceptions)

# Both go into programs that are built without sanitizers.
foreach(target tileproof-xrt tileproof-stand-ins)
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_options(${target} PRIVATE -Qunused-arguments -fno-sanitize=all)
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${built}/lib)
endforeach()
install(TARGETS tileproof-xrt EXPORT tileproof LIBRARY DESTINATION ${root}/lib)
install(TARGETS tileproof-stand-ins LIBRARY DESTINATION ${root}/lib)

file(GLOB_RECURSE all CONFIGURE_DEPENDS RELATIVE ${sources} ${sources}/*.h ${sources}/*.py
  ${sources}/fallback/*)
foreach(name IN LISTS all)
  configure_file(${sources}/${name} ${built}/${name} COPYONLY)
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/runtime/kernel/tileproof/bfloat16.h
  ${built}/fallback/tileproof/bfloat16.h COPYONLY)

# XRT has had each of its headers in up to three folders.
set(everything "#include <xrt/experimental/xrt_ext.h>\n#include <xrt/experimental/xrt_kernel.h>\n")
set(aliases xrt.h ert.h xrt_mem.h xrt/detail/ert.h xrt/detail/xrt_mem.h)
foreach(part aie bo device elf ext hw_context kernel module uuid xclbin)
  list(APPEND aliases xrt/xrt_${part}.h xrt/experimental/xrt_${part}.h experimental/xrt_${part}.h)
endforeach()
foreach(name IN LISTS aliases)
  if(NOT EXISTS ${sources}/include/${name})
    file(CONFIGURE OUTPUT ${built}/include/${name} CONTENT "${everything}")
  endif()
endforeach()
install(DIRECTORY ${built}/fallback ${built}/include ${built}/python DESTINATION ${root}
  PATTERN __pycache__ EXCLUDE)
