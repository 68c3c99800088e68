# test/unit holds GoogleTest programs, one for each library; test/lit runs the
# tileproof executable as a user would. lit runs both:
#
#   build/test/run-lit -v build/test/lit/AREA/CASE.mlir

find_package(GTest REQUIRED)

tileproof_headers(TestHeaders ${support_headers} <gtest/gtest.h>)
target_compile_options(TestHeaders PRIVATE -O0)
target_link_libraries(TestHeaders PRIVATE GTest::gtest)

# Builds all that is under test/unit/NAME, as one batch, against the library
# Tileproof<NAME>.
function(tileproof_unit_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    unit/${name}/*.cpp)
  add_executable(${name}Tests)
  tileproof_batch(${name}Tests ${sources})
  tileproof_precompiled(${name}Tests TestHeaders)
  target_compile_options(${name}Tests PRIVATE -O0)
  target_include_directories(${name}Tests PRIVATE unit)
  target_link_libraries(${name}Tests PRIVATE Tileproof${name} GTest::gtest_main)
  set_target_properties(${name}Tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/unit)
endfunction()

file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
foreach(entry IN LISTS entries)
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/unit/${entry})
    tileproof_unit_tests(${entry})
  endif()
endforeach()

# UBSan would read the bytes before a compiled function, which may not be mapped.
target_compile_options(ExecTests PRIVATE -fno-sanitize=function)

add_subdirectory(fuzz)

# The Python of the tests that load the library. Only a program that was linked
# with a sanitizer can load a library that has one.
set(Python3_EXECUTABLE /usr/bin/python3)
set(test_python ${Python3_EXECUTABLE})
if(TILEPROOF_SANITIZE)
  find_package(Python3 REQUIRED COMPONENTS Interpreter Development.Embed)
  add_executable(sanitized-python SanitizedPython.cpp)
  target_link_libraries(sanitized-python PRIVATE Python3::Python GuestSanitizerOptions)
  # The sanitizer looks for the C++ library's `throw` only when the program starts.
  target_link_options(sanitized-python PRIVATE LINKER:--no-as-needed)
  set_target_properties(sanitized-python PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  set(test_python ${CMAKE_CURRENT_BINARY_DIR}/sanitized-python)
else()
  # This gives the file its entry in compile_commands.json.
  add_library(SanitizedPython OBJECT EXCLUDE_FROM_ALL SanitizedPython.cpp)
endif()

file(CREATE_LINK ${LLVM_TOOLS_BINARY_DIR}/lit ${CMAKE_CURRENT_BINARY_DIR}/run-lit SYMBOLIC)

file(CONFIGURE OUTPUT lit/lit.site.cfg.py @ONLY CONTENT [[
config.test_exec_root = "@CMAKE_CURRENT_BINARY_DIR@/lit"
config.tileproof_bin_dir = "@CMAKE_RUNTIME_OUTPUT_DIRECTORY@"
config.llvm_bin_dir = "@LLVM_TOOLS_BINARY_DIR@"
config.build_dir = "@PROJECT_BINARY_DIR@"
config.python = "@test_python@"
config.sanitizers = "@TILEPROOF_SANITIZERS@"
lit_config.load_config(config, "@CMAKE_CURRENT_SOURCE_DIR@/lit/lit.cfg.py")
]])

file(CONFIGURE OUTPUT unit/lit.site.cfg.py @ONLY CONTENT [[
import lit.formats
config.name = "unit"
config.test_format = lit.formats.GoogleTest(".", "Tests")
config.test_source_root = config.test_exec_root = "@CMAKE_CURRENT_BINARY_DIR@/unit"
]])
