cmake_minimum_required(VERSION 3.25)

if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_C_COMPILER clang-22)
  set(CMAKE_CXX_COMPILER clang++-22)
endif()
project(tileproof VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
option(TILEPROOF_WERROR "Treat compiler warnings as errors" OFF)
option(TILEPROOF_TESTS "Build the tests" ON)

include(cmake/Toolchain.cmake)
include(cmake/StaticMlir.cmake)
include(cmake/Library.cmake)

# Each library uses only those above it.
add_subdirectory(src/Support)
add_subdirectory(src/Target)
add_subdirectory(src/Findings)
add_subdirectory(src/Visa)
add_subdirectory(src/Array)
add_subdirectory(src/Files)
add_subdirectory(src/Kernel)
add_subdirectory(src/Dialect)
add_subdirectory(src/Reader)
add_subdirectory(src/Trace)

if(TILEPROOF_TESTS)
  add_subdirectory(test)
endif()
