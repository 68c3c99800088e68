cmake_minimum_required(VERSION 3.25)

if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER clang-22)
  set(CMAKE_CXX_COMPILER clang++-22)
endif()
project(tileproof VERSION 0.2.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
option(TILEPROOF_WERROR "Treat compiler warnings as errors" OFF)
option(TILEPROOF_LTO "Optimise the inner loops again when linking" ON)
option(TILEPROOF_TESTS "Build the tests" ON)

include(cmake/Toolchain.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/StaticMlir.cmake)
include(cmake/Precompiled.cmake)
include(cmake/Library.cmake)
include(cmake/TableGen.cmake)

# Each library uses only those above it.
add_subdirectory(lib/Support)
add_subdirectory(lib/Diagnostics)
add_subdirectory(lib/Target)
add_subdirectory(lib/Visa)
add_subdirectory(lib/Trace)
add_subdirectory(lib/Sim)
add_subdirectory(lib/Analysis)
add_subdirectory(lib/Dialect)
add_subdirectory(lib/Elaborate)
add_subdirectory(lib/Exec)
add_subdirectory(lib/Transforms)
add_subdirectory(lib/Driver)
add_subdirectory(lib/Host)
add_subdirectory(tools/tileproof)
add_subdirectory(python)
add_subdirectory(packaging)

# All that is installed.
add_custom_target(product)
add_dependencies(product
  tileproof tileproof-library tileproof-visa tileproof-xrt tileproof-stand-ins man-page)

if(TILEPROOF_TESTS)
  add_subdirectory(test)
endif()
