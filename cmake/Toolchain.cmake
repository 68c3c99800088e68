# Language level, warnings, and the tools that keep builds and start-up quick.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include_directories(${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/include)
# What mlir-tblgen generates is held to MLIR's warnings, not ours.
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/lib)

# Debian builds MLIR without assertions, and its headers must agree.
add_compile_definitions(NDEBUG)
add_compile_options(-Wall -Wextra -ffunction-sections -fdata-sections
                    $<$<BOOL:${TILEPROOF_WERROR}>:-Werror>)
# Any library may go into a shared one. No symbol of theirs can be replaced from
# outside, so calls stay direct and are inlined.
add_compile_options(-fPIC -fvisibility=hidden -fno-semantic-interposition)
# A position-independent executable of this size spends most of its start-up
# on relocations.
add_link_options(-fuse-ld=lld-22 -no-pie LINKER:--gc-sections LINKER:--as-needed)
add_link_options(LINKER:--thinlto-cache-dir=${PROJECT_BINARY_DIR}/lto-cache)

find_program(CCACHE ccache)
if(CCACHE)
  # CCACHE_DEPEND saves a run of the preprocessor on each miss.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_DEPEND=1
      CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()
